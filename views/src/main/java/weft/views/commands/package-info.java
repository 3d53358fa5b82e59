/** What can be done to a drawing, declared once for the menu bar, the context menu and the keyboard. */
@NullMarked
package weft.views.commands;

import org.jspecify.annotations.NullMarked;
