/** A frame-by-frame test bench for PFC, DCQCN, link layer retry and credit-based flow control. */
@NullMarked
package weft.studies.lossless;

import org.jspecify.annotations.NullMarked;
