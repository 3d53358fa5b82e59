/** How sure a ranking is, given that its inputs are estimates. */
@NullMarked
package weft.decision.odds;

import org.jspecify.annotations.NullMarked;
