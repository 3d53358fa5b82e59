/** Turns traffic into circuit settings on the drawn switches, and times it against an electrical spine and static circuits. */
@NullMarked
package weft.studies.schedule;

import org.jspecify.annotations.NullMarked;
