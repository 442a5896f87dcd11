/* SET TRACE=1: each routine prints its name and its arguments as it starts. */
#ifndef ACTIONC_FRONT_TRACE_H
#define ACTIONC_FRONT_TRACE_H

#include "actionc/front/scope.h"

/* Puts the calls that do so before the routine's body. */
void trace_routine(struct arena *arena, const struct scope *scope, struct routine *routine);

#endif
