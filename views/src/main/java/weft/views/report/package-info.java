/** A design review: projects studied, and set out as PDF, HTML or a workbook. */
@NullMarked
package weft.views.report;

import org.jspecify.annotations.NullMarked;
