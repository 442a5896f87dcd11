/* The intake's warnings. docs/listings.md explains each. */
#ifndef COMMON_TEXT_WARNINGS_H
#define COMMON_TEXT_WARNINGS_H

#define W_SKIPPED_ROW "skipped-row"
#define W_OTHER_LISTING "other-listing"
#define INTAKE_WARNINGS W_SKIPPED_ROW, W_OTHER_LISTING

#define SKIPPED_ROW_MESSAGE \
    "this is taken for a page header or caption, and left out of the listing"

#endif
