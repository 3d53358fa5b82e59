/** The LSTM that foresees outages, with its training and its scoring. */
@NullMarked
package weft.studies.health.predict;

import org.jspecify.annotations.NullMarked;
