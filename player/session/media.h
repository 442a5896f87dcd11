/*
 * From a path to something that a machine can load: archives and recordings are unpacked, a listing
 * is built, and the contents tell which machine it is for.
 */
#ifndef PLAYER_SESSION_MEDIA_H
#define PLAYER_SESSION_MEDIA_H

#include "common/base/diag.h"
#include "common/host/tool.h"
#include "player/session/settings.h"

/*
 * Reads and unpacks into the arena. A zip by itself will do if it holds just one medium. A
 * recording becomes a tape or a program; RECORDING/2 starts at its second.
 */
bool media_read(struct tool *tool, const char *path, struct named_bytes *media);

/* Whether a file that is found in a folder should be media, or an archive of some. */
bool media_is_wanted(const char *path);

/* For ARCHIVE.zip/MEMBER or RECORDING/N, the file. Otherwise the path itself. */
const char *media_host_file(struct arena *arena, const char *path);

/* Appends the paths of the media in a zip. False, with nothing reported, for any other file. */
bool media_list_zip(const char *path, struct arena *arena, struct strings *paths);

/*
 * Keeps a report from replacing a user's work, as `--junit *.play` would with the first script.
 * False, with an error, if the path is named as another format, or is media that exists.
 */
bool output_check_report(struct diag *diag, const char *option, const char *path);

/* families.c has the list of machines. */

/* Takes a model or a family's title. `model` gets the model's own spelling. NULL if unknown. */
const struct family *family_named(const char *name, const char **model);

/* Every model, as prose. */
const char *family_names(struct arena *arena);

/* NULL if no machine takes the file. */
const struct family *family_for_contents(struct bytes media);
const struct family *family_for_ending(const char *path);
const struct family *family_for_shared_ending(const char *path);

#define SCRIPT_ENDING ".play"

bool is_script_name(const char *path);

/* Whether the file is text to build. One that is named as media or as a script never is. */
bool is_listing(struct named_bytes file);

/*
 * `wanted` is the user's choice of machine, and `found` the one that a listing was built for;
 * either may be NULL. Sets the model. NULL after an error.
 */
const struct family *identify_family(const char *wanted, const struct family *found,
                                     struct machine_setup *setup, struct diag *diag);

/* listing.c builds listings in memory. */

const struct family *family_of_language(const struct listing_language *language);

/*
 * Finds the language, builds the listing with a map, and shows the builder's diagnostics. Returns
 * NULL, with an error, if the language is not known. Otherwise `result` is set even if the listing
 * has errors, and is the caller's to free.
 */
const struct listing_language *listing_build(struct tool *tool,
                                             const struct machine_settings *settings,
                                             struct named_bytes listing,
                                             const struct file_reader *reader,
                                             struct build_result **result);

/* NULL is fine. */
void listing_build_free(struct build_result *result);

#endif
