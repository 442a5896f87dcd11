; `bit` one of these to tell the player what the program is doing. See signals.h.

SIGNAL_ENDED    = $D0F5
SIGNAL_ERROR    = $D0F6
SIGNAL_STARTING = $D0F7
SIGNAL_BASIC    = $D0F8
