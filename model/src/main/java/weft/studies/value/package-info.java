/** What a useful GPU-hour costs. */
@NullMarked
package weft.studies.value;

import org.jspecify.annotations.NullMarked;
