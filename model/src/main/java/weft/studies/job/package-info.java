/** Training jobs on a trace of faults: where their time goes. */
@NullMarked
package weft.studies.job;

import org.jspecify.annotations.NullMarked;
