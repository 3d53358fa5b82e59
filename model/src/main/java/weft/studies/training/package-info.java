/** An analytic step time for transformer training on the fabric, and the search for the best parallelism. */
@NullMarked
package weft.studies.training;

import org.jspecify.annotations.NullMarked;
