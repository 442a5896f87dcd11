/* Says in a user's terms why BASIC refuses a line, or reads it otherwise than it looks. */
#include "ataritok/basic/program.h"

#include "common/proof/basic/checks.h"

#define LONGEST_KEYWORD 10

/* Words of Turbo-BASIC XL and BASIC XL that the Sinclair BASICs do not have. */
static const char *const later_words[] = {
    "BGET",   "BLOAD", "BPUT",    "BRUN",     "DIV",   "DO",    "DPOKE",   "DSOUND",
    "ELSE",   "ENDIF", "ENDPROC", "ENDWHILE", "EXEC",  "EXIT",  "EXOR",    "FCOLOR",
    "FILLTO", "LOOP",  "MISSILE", "MOD",      "MOVE",  "PAINT", "PMCOLOR", "PMGRAPHICS",
    "PMMOVE", "PROC",  "REPEAT",  "TEXT",     "UNTIL", "WEND",  "WHILE",   NULL,
};

static struct span span_of(const struct basic_listing *listing, const struct parsed_line *line,
                           size_t at, size_t len)
{
    size_t start = place_of(line, at);
    return text_span(listing->text, start, MAX(place_of(line, at + len) - start, 1));
}

static const char *chars_at(const struct parsed_line *line, size_t at)
{
    return (const char *)line->typed.codes.data + at;
}

static size_t word_at(const struct parsed_line *line, size_t at)
{
    return word_length(chars_at(line, at), line->typed.codes.len - at);
}

/* Whether the statement that starts there would be an assignment, with LET before it. */
static bool would_assign(const struct parsed_line *line, size_t at)
{
    struct buf text = { 0 };
    struct atari_names none = { 0 };
    struct atari_line trial;
    buf_add_str(&text, "LET ");
    buf_add(&text, chars_at(line, at), line->typed.codes.len - at);
    atari_tokenize(buf_bytes(&text), &none, &trial);
    atari_names_free(&none);
    buf_free(&text);
    return trial.verdict == ATARI_LINE_TAKEN || trial.statement_count > 1;
}

static const char *describe_wanted(unsigned wanted)
{
    switch (wanted) {
    case ATARI_WANTS_STATEMENT:
        return "a statement";
    case ATARI_WANTS_NUMBER:
        return "a number or an expression";
    case ATARI_WANTS_STRING:
        return "a string";
    case ATARI_WANTS_VARIABLE:
        return "a variable";
    case ATARI_WANTS_SCALAR:
        return "a simple numeric variable";
    case ITEM_COLON:
        return "the end of the statement";
    case ITEM_GOTO:
        return "GOTO or GOSUB";
    case ITEM_STRING_LESS_EQUAL:
        return "a comparison, since a string is no number";
    default:
        return NULL;
    }
}

/* The length of the word or the hexadecimal number at `at`, if it is a later dialect's; or 0. */
static size_t later_word_at(const struct parsed_line *line, size_t at)
{
    const char *word = chars_at(line, at);
    size_t len = word_at(line, at);
    if (word[0] == '$' && at > 0 && !is_alnum(word[-1]) && hex_pair(word + 1) >= 0)
        return 1 + word_at(line, at + 1);
    return choice_find(later_words, word, len) >= 0 && word[len] != '=' ? len : 0;
}

/* For habits from other BASICs; or NULL. */
static const char *describe_habit(const struct parsed_line *line, int found)
{
    const struct atari_line *tokens = &line->tokens;
    if (found >= 'a' && found <= 'z')
        return "Atari BASIC has small letters only in strings and remarks";
    if (found == '"' && tokens->statement == STMT_INPUT)
        return "INPUT takes no prompt; PRINT it first";
    if (found == '+' && strchr("$\"", chars_at(line, tokens->reached)[-1]) != NULL)
        return "strings cannot be added; write A$(LEN(A$)+1)=B$";
    if (found == '(' && (tokens->statement == STMT_INPUT || tokens->statement == STMT_READ))
        return "INPUT and READ cannot set part of an array or a string; use a variable between";
    return NULL;
}

static void report_syntax(const struct basic_listing *listing, const struct parsed_line *line)
{
    const struct atari_line *tokens = &line->tokens;
    size_t start = tokens->statement_start, at = tokens->reached;
    int len = (int)word_at(line, start);
    const char *word = chars_at(line, start);
    struct span statement = span_of(listing, line, start, (size_t)len);
    struct span place = span_of(listing, line, at, MAX(word_at(line, at), 1));
    int found = at < line->typed.codes.len ? *chars_at(line, at) : '\0';
    const char *wanted = describe_wanted(tokens->wanted);
    bool is_implied = tokens->statement == STMT_IMPLIED_LET;
    bool assigns = would_assign(line, start);

    size_t later = later_word_at(line, start) > 0 ? start : at;
    size_t later_len = later_word_at(line, later);
    const char *habit = describe_habit(line, found);

    if (habit != NULL)
        diag_error(listing->diag, place, "%s", habit);
    else if (assigns && !is_implied)
        diag_error(listing->diag, statement,
                   "BASIC takes the start of this name for the keyword %s; write LET before it",
                   atari_statement_names[tokens->statement]);
    else if (later_len > 0)
        diag_fail(listing->diag, STATUS_HOST, span_of(listing, line, later, later_len),
                  "%.*s belongs to Turbo-BASIC XL, BASIC XL or their like; ataritok takes only "
                  "Atari BASIC",
                  (int)later_len, chars_at(line, later));
    else if (is_implied && tokens->wanted == ITEM_ASSIGN_NUMBER && word[len] != '(')
        diag_error(listing->diag, statement,
                   "'%.*s' is no statement; if it is a variable, '=' must follow", len, word);
    else if (wanted != NULL)
        diag_error(listing->diag, place, "expected %s", wanted);
    else
        diag_error(listing->diag, place, "expected '%s'", atari_item_names[tokens->wanted]);
}

/*
 * Any word may be a name here, so the shared search would mend PRINT :PRNT by making it PRINT
 * ;PRNT. Returns whether the statement is one slip from a keyword with which the line is taken.
 */
static bool suggest_keyword(struct proof *proof, const struct parsed_line *line)
{
    size_t start = line->tokens.statement_start, len = word_at(line, start), reached;
    const char *text = proof_text(proof, line->start);
    struct edit edit = { place_of(line, start), len, NULL, false };
    struct buf stored = { 0 };
    bool is_keyword = ataritok_is_keyword(chars_at(line, start), len);
    for (unsigned token = STMT_REM;
         token < STMT_IMPLIED_LET && len > 1 && len < LONGEST_KEYWORD && !is_keyword; token++) {
        const char *keyword = atari_statement_names[token];
        if (edit_distance(chars_at(line, start), len, keyword, strlen(keyword)) > 1 ||
            !proof_afford(proof, line->typed.codes.len) ||
            !proof_try_line(proof, text, line->row->end - line->start,
                            (struct edit){ edit.at - line->start, len, keyword, false }, &stored,
                            &reached))
            continue;
        /* REM and DATA take anything after them. */
        edit.is_guess =
            edit.with != NULL || (atari_holds_text(token) && chars_at(line, start)[len] != ' ');
        edit.with = edit.with != NULL ? edit.with : keyword;
    }
    buf_free(&stored);
    if (edit.with == NULL)
        return false;
    proof_note(proof, edit, "this '%.*s' may be a slip for '%s'", (int)len, chars_at(line, start),
               edit.with);
    VEC_PUSH(&proof->opaque, (struct opaque_line){ proof_text(proof, line->row->start),
                                                   line->row->end - line->row->start });
    return true;
}

void ataritok_report_refusal(const struct basic_listing *listing, const struct parsed_line *line)
{
    struct span place = span_of(listing, line, line->tokens.reached, 1);
    switch (line->tokens.verdict) {
    case ATARI_LINE_REFUSED:
        report_syntax(listing, line);
        break;
    case ATARI_LINE_TOO_MANY_NAMES:
        diag_error(listing->diag, place,
                   "this is one variable more than the %d that BASIC can hold", ATARI_NAME_LIMIT);
        break;
    case ATARI_LINE_TOO_LONG:
        diag_error(
            listing->diag, place,
            "the line is too long here: BASIC stores at most %d bytes, and 7 for each number",
            ATARI_LINE_LIMIT);
        break;
    case ATARI_LINE_TOO_DEEP:
        diag_error(listing->diag, place,
                   "BASIC cannot follow so many terms, items or brackets; split the statement");
        break;
    default:
        diag_error(listing->diag, listing_number_span(listing, line->row),
                   "line numbers run from 0 to %d", ATARI_LAST_LINE);
    }
    if (line->tokens.verdict != ATARI_LINE_REFUSED || !suggest_keyword(listing->proof, line))
        proof_refused_line(listing->proof, line->start);
}

/* Whether a name goes on directly after the keyword that was typed at `at`. */
static bool runs_on(const struct parsed_line *line, size_t at, const char *keyword)
{
    size_t len = strlen(keyword);
    return len > 0 && at + len < line->typed.codes.len &&
           (is_alnum(*chars_at(line, at + len)) || *chars_at(line, at + len) == '$') &&
           memcmp(chars_at(line, at), keyword, len) == 0;
}

static void warn(const struct basic_listing *listing, const struct parsed_line *line, size_t at,
                 const char *keyword, const char *advice)
{
    size_t len = word_at(line, at), own = strlen(keyword);
    diag_warn(listing->diag, W_KEYWORD_IN_NAME, span_of(listing, line, at, len),
              "BASIC reads this as '%s %.*s'; %s", keyword, (int)MAX(len - own, 1),
              chars_at(line, at + own), advice);
}

/* A last quote may be left out. But if one would end the string sooner, it was more likely lost. */
static void check_open_string(struct proof *proof, const struct parsed_line *line, size_t start)
{
    struct edit edit = { .with = NULL };
    struct buf stored = { 0 };
    size_t reached;
    for (size_t at = start + 1; at < line->typed.codes.len; at++) {
        struct edit trial = { place_of(line, at) - line->start, 0, "\"", false };
        if ((*chars_at(line, at) != ':' && *chars_at(line, at) != ';') ||
            !proof_afford(proof, line->typed.codes.len) ||
            !proof_try_line(proof, proof_text(proof, line->start), line->row->end - line->start,
                            trial, &stored, &reached))
            continue;
        edit.is_guess = edit.with != NULL;
        edit.at = edit.with != NULL ? edit.at : place_of(line, at);
        edit.with = trial.with;
    }
    buf_free(&stored);
    if (edit.with != NULL)
        proof_warn(proof, W_SCANNING_SLIP, edit,
                   "the string runs to the end of the line; a '\"' may have been lost here");
}

void ataritok_warn_of_traps(const struct basic_listing *listing, const struct parsed_line *line)
{
    const struct atari_line *tokens = &line->tokens;
    struct bytes stored = { tokens->bytes, tokens->size };
    for (struct atari_statement s = { 0 }; atari_next_statement(stored, &s);) {
        const char *keyword = atari_statement_names[s.token];
        size_t at = tokens->origins[s.items.data - stored.data - 1];
        /* LETX=1 is only cramped. */
        if (runs_on(line, at, keyword) && would_assign(line, at) &&
            !(s.token == STMT_LET && !is_letter(*chars_at(line, at + strlen("LETX")))))
            warn(listing, line, at, keyword, "if it is one name, write LET before it");
        for (struct bytes item; !atari_holds_text(s.token) && atari_next_item(&s.items, &item);) {
            at = tokens->origins[item.data - stored.data];
            if (item.data[0] == ITEM_NOT && runs_on(line, at, "NOT"))
                warn(listing, line, at, "NOT", "a name that starts with NOT cannot be read");
            if (item.data[0] == ITEM_STRING && at + item.len - 1 == line->typed.codes.len &&
                !listing->proof->has_line_codes)
                check_open_string(listing->proof, line, at);
        }
    }
}
