/** The whole drawing as a file, from the painter that draws the screen. */
@NullMarked
package weft.views.export;

import org.jspecify.annotations.NullMarked;
