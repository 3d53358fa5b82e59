/** What happens to a link over time: presets, edited events and recorded readings. */
@NullMarked
package weft.studies.health.scenario;

import org.jspecify.annotations.NullMarked;
