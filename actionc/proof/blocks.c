/* Code blocks, read as 6502 code. No instruction ends in B, and many end in 8. */
#include <string.h>

#include "actionc/front/scanner.h"
#include "actionc/proof/checks.h"

/* A shorter block may be a table that only happens to decode. */
#define FEWEST_INSTRUCTIONS 3

/* The size of each documented instruction. BRK counts as none, for a 0 is a sign of data. */
static const char sizes[] = "0200022012100330"
                            "2200022013000330"
                            "3200222012103330"
                            "2200022013000330"
                            "1200022012103330"
                            "2200022013000330"
                            "1200022012103330"
                            "2200022013000330"
                            "0200222010103330"
                            "2200222013100300"
                            "2220222012103330"
                            "2200222013103330"
                            "2200222012103330"
                            "2200022013000330"
                            "2200222012103330"
                            "2200022013000330";

/* `low_digit` is the byte's last in the listing, or NULL if it is not written in hex. */
static void take_byte(struct block *block, unsigned byte, const char *low_digit)
{
    if (block->operands > 0) {
        block->operands--;
    } else if (sizes[byte] != '0') {
        block->operands = (unsigned)(sizes[byte] - '1');
        block->instructions++;
    } else if (low_digit != NULL && *low_digit == 'B' && block->suspect == NULL) {
        block->suspect = low_digit;
        block->opcode = byte;
    } else {
        block->is_data = true;
    }
}

static void take_number(struct block *block, const struct token *token)
{
    const char *last = token->text[0] == '$' ? token->text + token->len - 1 : NULL;
    take_byte(block, token->number & UINT8_MAX, last);
    if (token->number > UINT8_MAX)
        take_byte(block, token->number >> 8, last != NULL ? last - 2 : NULL);
}

static void finish(struct proof *proof, const struct block *block)
{
    if (block->suspect == NULL || block->is_data || block->operands > 0 ||
        block->instructions < FEWEST_INSTRUCTIONS)
        return;
    struct edit edit = { (size_t)(block->suspect - proof_text(proof, 0)), 1, "8", false };
    proof_warn(proof, W_SCANNING_SLIP, edit,
               "$%02X is no 6502 instruction; it may be a slip for $%X8", block->opcode,
               block->opcode >> 4);
}

void block_take(struct proof *proof, struct block *block, const struct token *last,
                const struct token *token)
{
    bool is_joined = last->kind == TOKEN_OPERATOR;
    if (token->kind == TOKEN_OPEN_LIST) {
        *block = (struct block){ .is_data = is_joined }; /* after "=", it is first values */
    } else if (token->kind == TOKEN_CLOSE_LIST) {
        finish(proof, block);
        block->is_data = true;
    } else if (token->kind == TOKEN_NUMBER && !is_joined) {
        take_number(block, token);
    } else if (token->kind == TOKEN_NAME && !is_joined) {
        block->operands = 0; /* it is the rest of one, or a DEFINE of a whole instruction */
    }
}
