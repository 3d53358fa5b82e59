/** Many runs at once: comparisons, sweeps, sensitivities and the search for the best designs. */
@NullMarked
package weft.explore;

import org.jspecify.annotations.NullMarked;
