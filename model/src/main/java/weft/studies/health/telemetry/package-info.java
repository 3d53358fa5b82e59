/** Reads what ethtool, SONiC and mlxlink say about real modules. */
@NullMarked
package weft.studies.health.telemetry;

import org.jspecify.annotations.NullMarked;
