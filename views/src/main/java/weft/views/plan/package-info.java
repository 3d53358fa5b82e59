/** The floor, the racks and the ports, as boxes for the canvas. */
@NullMarked
package weft.views.plan;

import org.jspecify.annotations.NullMarked;
