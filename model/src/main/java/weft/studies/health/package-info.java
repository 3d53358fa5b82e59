/** Whether an optical link stays up under heat, dirt, polarisation and ageing, and what self-healing buys. */
@NullMarked
package weft.studies.health;

import org.jspecify.annotations.NullMarked;
