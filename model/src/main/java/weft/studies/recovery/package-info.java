/** How long a link is dark when light is switched, and what traffic can afford that. */
@NullMarked
package weft.studies.recovery;

import org.jspecify.annotations.NullMarked;
