/* The proofreader's warnings. docs/proofreading.md explains each. */
#ifndef COMMON_PROOF_WARNINGS_H
#define COMMON_PROOF_WARNINGS_H

#define W_SCANNING_SLIP "scanning-slip"
#define W_UNSET_VARIABLE "unset-variable"
#define W_OUT_OF_RANGE "out-of-range"
#define W_STRAY_ADDRESS "stray-address"
#define W_LOST_GRAPHICS "lost-graphics"
#define PROOF_WARNINGS \
    W_SCANNING_SLIP, W_UNSET_VARIABLE, W_OUT_OF_RANGE, W_STRAY_ADDRESS, W_LOST_GRAPHICS

#define W_MISSING_LINE "missing-line"
#define W_UNMATCHED_LOOP "unmatched-loop"
#define BASIC_PROOF_WARNINGS PROOF_WARNINGS, W_MISSING_LINE, W_UNMATCHED_LOOP

#define W_OUT_OF_DATA "out-of-data" /* the Spectrum's alone */
#define W_AND_OR "and-or"           /* ACTION!'s alone */

#endif
