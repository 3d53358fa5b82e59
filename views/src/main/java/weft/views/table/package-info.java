/** The fabric's elements and links as rows, to sort, filter and edit. */
@NullMarked
package weft.views.table;

import org.jspecify.annotations.NullMarked;
