/*
 * How likely a line is, given the lines of the same listing that fit their codes. The count of
 * characters in common/text/ngrams.c does most of it. That knows nothing of the values of numbers,
 * so each word of code pays something more:
 *
 *     POKE 752,1      752 is an address that listings use, and costs little
 *     POKE 732,1      732 is new, and pays for each of its digits
 *     GOTO 732        and here for a line that is not there, too
 */
#include "ataritok/codes/codes.h"

#include "common/charset/atari.h"
#include "common/proof/atari.h"
#include "common/text/english.h"

#define BITS_PER_DIGIT 3.0
#define KNOWN_NUMBER_BITS 3.0 /* at most */
#define KNOWN_WORD_BITS 1.5   /* saved for each letter after the second */
#define LONGEST_WORD 16
#define LONGEST_REPEAT 5
#define NEW_NAME_BITS 5
#define MISSING_LINE_BITS 8
#define TARGET_BITS 6      /* saved by a line that a jump names */
#define OVER_A_BYTE_BITS 6 /* in DATA */
#define INVERSE_CHANGE_BITS 5
#define CASE_CHANGE_BITS 5
#define NEXT_BLANK_BITS 1 /* at most */
#define AMONG_NUMBERS_BITS 6
#define MOST_BITS 12   /* for one character */
#define GRAPHIC_BITS 2 /* the count of characters allows for only 64 */

/* A short listing has too few lines of its own. */
static const char *const typical[] = {
    "10 GRAPHICS 0:POKE 752,1:SETCOLOR 2,0,0:POSITION 10,5:PRINT \"\":? :? #6;\"\";",
    "20 DIM A$(40),B$(1),X(10):OPEN #1,4,0,\"K:\":GET #1,K:CLOSE #1:RETURN",
    "100 FOR I=0 TO 255 STEP 2:READ A:POKE 1536+I,A:NEXT I:GOSUB 1000:GOTO 100",
    "110 IF STICK(0)=15 AND STRIG(0)<>1 OR X>Y THEN X=INT(RND(0)*10)+1:Y=Y-1:END",
    "120 COLOR 1:PLOT X,Y:DRAWTO X+1,Y-1:SOUND 0,100,10,8:LOCATE X,Y,Z:TRAP 40000",
    "130 INPUT A$:IF A$(1,1)=\"Y\" THEN PRINT CHR$(125);STR$(LEN(A$)/2),PEEK(764):RESTORE",
    "1000 DATA 104,169,0,141,200,2,96,255,16,32,64,128,24,60,126",
};

/* Walks along a listed line. */
struct line_walk {
    struct bytes line;
    size_t at;
    bool in_string, in_remark, in_data;
    bool wants_line; /* a number here would be that of a line */
    ngram_history history;
};

static bool is_in_text(const struct line_walk *walk)
{
    return walk->in_string || walk->in_remark;
}

/* The length of the name, keyword or number that starts here in code; or 0. */
static size_t word_here(const struct line_walk *walk)
{
    const char *text = (const char *)walk->line.data + walk->at;
    if (is_in_text(walk) || walk->at == 0 || is_alnum(text[-1]))
        return 0;
    size_t len = word_length(text, walk->line.len - walk->at);
    return len + (len > 0 && walk->at + len < walk->line.len && text[len] == '$');
}

static bool has_just_passed(const struct line_walk *walk, const char *keyword)
{
    size_t len = strlen(keyword);
    return walk->at > len && memcmp(walk->line.data + walk->at - len, keyword, len) == 0;
}

/* Inverse video changes nothing about a word. */
static uint8_t char_here(const struct line_walk *walk)
{
    return walk->line.data[walk->at] & ~ATARI_INVERSE;
}

static void step(struct line_walk *walk)
{
    uint8_t c = walk->line.data[walk->at];
    walk->history = ngrams_shift(walk->history, char_here(walk));
    walk->at++;
    walk->in_string ^= c == '"' && !walk->in_remark && !walk->in_data;
    walk->wants_line &= is_digit(c) || c == ',';
    if (c != ' ' || is_in_text(walk) || walk->in_data)
        return;
    walk->in_remark = has_just_passed(walk, "REM ");
    walk->in_data = has_just_passed(walk, "DATA ");
    walk->wants_line = has_just_passed(walk, "GOTO ") || has_just_passed(walk, "GOSUB ") ||
                       has_just_passed(walk, "THEN ") || has_just_passed(walk, "RESTORE ");
}

static uint64_t hash_of(const void *word, size_t len)
{
    uint64_t hash = MULTISET_HASH_START;
    for (size_t i = 0; i < len; i++)
        hash = multiset_hash(hash, ((const uint8_t *)word)[i]);
    return hash;
}

static uint64_t hash_of_number(long number)
{
    char digits[24];
    return hash_of(digits, (size_t)snprintf(digits, sizeof digits, "%ld", number));
}

void ataritok_learn_line(struct line_model *model, struct bytes line)
{
    struct line_walk walk = { .line = line };
    for (; walk.at < line.len; step(&walk)) {
        ngrams_learn(&model->ngrams, is_in_text(&walk), walk.history, char_here(&walk));
        model->has_inverse |= line.data[walk.at] >= ATARI_INVERSE && is_letter(char_here(&walk));
        model->has_runs_of_blanks |= is_in_text(&walk) && has_just_passed(&walk, "  ");
        if (word_here(&walk) > 0)
            multiset_add(&model->words, hash_of(line.data + walk.at, word_here(&walk)));
    }
    ngrams_learn(&model->ngrams, is_in_text(&walk), walk.history, '\n');
}

void ataritok_learn_numbers(struct line_model *model, struct bytes line)
{
    const char *text = (const char *)line.data;
    multiset_add(&model->line_numbers, hash_of(text, word_length(text, line.len)));
    for (struct line_walk walk = { .line = line }; walk.at < line.len; step(&walk)) {
        if (walk.wants_line && word_here(&walk) > 0)
            multiset_add(&model->targets, hash_of(text + walk.at, word_here(&walk)));
    }
}

void ataritok_start_model(struct line_model *model)
{
    english_teach(&model->ngrams, &model->english);
    for (size_t i = 0; i < COUNT_OF(typical); i++)
        ataritok_learn_line(model, string_bytes(typical[i]));
    for (const struct known_address *known = atari_known_addresses; known->name != NULL; known++) {
        for (unsigned i = 0; i < known->size; i++)
            multiset_add(&model->words, hash_of_number(known->address + i));
    }
}

/* How often the word here stands earlier in its own line. */
static size_t count_earlier(const struct line_walk *walk, size_t len)
{
    const uint8_t *line = walk->line.data;
    size_t count = 0;
    for (size_t at = 1; at + len < walk->at; at++)
        count += !is_alnum(line[at - 1]) && !is_alnum(line[at + len]) &&
                 memcmp(line + at, line + walk->at, len) == 0;
    return count;
}

static double word_bits(const struct line_model *model, const struct line_walk *walk)
{
    const char *word = (const char *)walk->line.data + walk->at;
    size_t len = word_here(walk);
    size_t count = multiset_count(&model->words, hash_of(word, len)) + count_earlier(walk, len);
    if (!is_digit(word[0]))
        return count == 0 && !ataritok_is_keyword(word, len - (word[len - 1] == '$'))
                   ? NEW_NAME_BITS
                   : 0;
    if (walk->wants_line && multiset_count(&model->line_numbers, hash_of(word, len)) > 0)
        return KNOWN_NUMBER_BITS;
    double bits = 0;
    for (size_t i = 0; i < len; i++)
        bits += word[i] != '0' ? BITS_PER_DIGIT : 0;
    if (count > 0)
        bits = MIN(bits, KNOWN_NUMBER_BITS + 2.0 / (double)count) - (count > 3);
    long value;
    if (walk->in_data && count == 0 && parse_number(word, len, &value) && value > UINT8_MAX)
        bits += OVER_A_BYTE_BITS;
    return bits + (walk->wants_line ? MISSING_LINE_BITS : 0);
}

static bool is_numeric(int c)
{
    return is_digit(c) || c == ',' || c == '.' || c == '-';
}

/* Of the characters round this one. */
static bool is_mostly_numeric(struct bytes line, size_t at)
{
    size_t others = 0;
    for (size_t i = at - MIN(at, 6); i < MIN(at + 7, line.len); i++)
        others += !is_numeric(line.data[i]);
    return others == 1;
}

/* The count of characters knows only the words that it has seen, and the dictionary more. */
static double dictionary_bits(const struct line_model *model, const struct line_walk *walk)
{
    char word[LONGEST_WORD];
    size_t len = 0;
    if (is_alnum(walk->line.data[walk->at - 1] & ~ATARI_INVERSE))
        return 0;
    for (size_t at = walk->at; at < walk->line.len && len < sizeof word; at++) {
        word[len] = (char)(walk->line.data[at] & ~ATARI_INVERSE);
        if (!is_alnum(word[len]))
            break;
        len++;
    }
    return len > 2 && english_has_word(&model->english, word, len)
               ? -KNOWN_WORD_BITS * (double)(len - 2)
               : 0;
}

/* What a character of a string or a remark pays beside its count, which ignores letter case. */
static double text_bits(const struct line_model *model, const struct line_walk *walk)
{
    const uint8_t *at = walk->line.data + walk->at;
    if (*at > '0' && *at <= '9')
        return BITS_PER_DIGIT;
    bool changes_case = is_letter(at[0]) && is_letter(at[-1]) && (at[0] >= 'a') != (at[-1] >= 'a');
    return changes_case && (at[0] < 'a' || is_letter(at[-2])) ? CASE_CHANGE_BITS
                                                              : dictionary_bits(model, walk);
}

/* A long line repeats itself. The longer the run that this character continues, the cheaper it is.
 */
static double repeat_bits(const struct line_walk *walk)
{
    const uint8_t *line = walk->line.data;
    size_t longest = 0;
    for (size_t at = 1; at < walk->at; at++) {
        size_t len = 0;
        while (len <= at && len < LONGEST_REPEAT && line[at - len] == line[walk->at - len])
            len++;
        longest = MAX(longest, len);
    }
    static const double bits[LONGEST_REPEAT + 1] = { MOST_BITS, 7, 4, 2.5, 1.5, 1 };
    return bits[longest];
}

double ataritok_line_bits(const struct line_model *model, struct bytes line)
{
    struct line_walk walk = { .line = line };
    size_t digits = word_length((const char *)line.data, line.len);
    double bits =
        multiset_count(&model->targets, hash_of(line.data, digits)) > 0 ? -TARGET_BITS : 0;
    for (uint8_t last = 0; walk.at < line.len; last = line.data[walk.at], step(&walk)) {
        uint8_t c = line.data[walk.at];
        double own = ngrams_bits(&model->ngrams, is_in_text(&walk), walk.history, char_here(&walk));
        double most = c == ' ' && last == ' ' ? NEXT_BLANK_BITS : repeat_bits(&walk);
        bits += MIN(own, most);
        bits += (c ^ last) & ATARI_INVERSE ? INVERSE_CHANGE_BITS : 0;
        bits += char_here(&walk) < ' ' ? GRAPHIC_BITS : 0;
        if (walk.in_data && !is_numeric(c) && is_mostly_numeric(line, walk.at))
            bits += AMONG_NUMBERS_BITS;
        if (is_in_text(&walk))
            bits += text_bits(model, &walk);
        else if (word_here(&walk) > 0)
            bits += word_bits(model, &walk);
    }
    return bits + ngrams_bits(&model->ngrams, is_in_text(&walk), walk.history, '\n');
}

void ataritok_free_model(struct line_model *model)
{
    ngrams_free(&model->ngrams);
    vocabulary_free(&model->english);
    multiset_free(&model->words);
    multiset_free(&model->line_numbers);
    multiset_free(&model->targets);
}
