/** The rules, the fuzzy logic and the policies that decide how a link runs. */
@NullMarked
package weft.studies.health.control;

import org.jspecify.annotations.NullMarked;
