/** The versioned topology change that takes a ring round a fault, message by message. */
@NullMarked
package weft.studies.bypass;

import org.jspecify.annotations.NullMarked;
