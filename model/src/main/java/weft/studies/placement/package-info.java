/** Where a job's groups go on a ring, so that the traffic between them stays under one top-of-rack switch. */
@NullMarked
package weft.studies.placement;

import org.jspecify.annotations.NullMarked;
