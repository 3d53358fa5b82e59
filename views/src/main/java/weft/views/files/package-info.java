/** The forms that show how another tool's file is read, and let the user correct it. */
@NullMarked
package weft.views.files;

import org.jspecify.annotations.NullMarked;
