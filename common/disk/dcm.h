/* DiskComm archives. An archive that was split into several files must be joined first. */
#ifndef COMMON_DISK_DCM_H
#define COMMON_DISK_DCM_H

#include "common/disk/image.h"

bool dcm_has_signature(struct bytes file);

/* An archive that breaks off gives the sectors before the break, with a warning. */
bool dcm_read(struct disk *disk, struct bytes file, const char *name, struct diag *diag);

#endif
