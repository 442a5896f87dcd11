/* ACTION! as the intake must know it. */
#ifndef ACTIONC_INTAKE_UNWRAP_H
#define ACTIONC_INTAKE_UNWRAP_H

#include "actionc/front/front.h"
#include "common/text/language.h"

/* It keeps `trial`, on which it tries the ways to join wrapped rows. */
struct language actionc_language(struct trial_parser *trial);

#endif
