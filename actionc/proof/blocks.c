/* Code blocks, read as 6502 code. No instruction ends in B, and many end in 8. */
#include "actionc/back/opcodes.h"
#include "actionc/front/token.h"
#include "actionc/proof/checks.h"

/* A shorter block may be a table that only happens to decode. */
#define FEWEST_INSTRUCTIONS 3

/* The size of a documented instruction, or 0. BRK counts as none, for a 0 is a sign of data. */
static unsigned size_of(unsigned opcode)
{
    enum mnemonic mnemonic;
    enum mode mode;
    return opcode_decode((uint8_t)opcode, &mnemonic, &mode) && mnemonic != BRK ? mode_size(mode)
                                                                               : 0;
}

/* `low_digit` is the byte's last in the listing, or NULL if it is not written in hex. */
static void take_byte(struct block *block, unsigned byte, const char *low_digit)
{
    if (block->operands > 0) {
        block->operands--;
        return;
    }
    unsigned size = size_of(byte);
    if (size > 0) {
        block->operands = size - 1;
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
    } else if (token->kind == TOKEN_NUMBER && !is_joined && !block->is_data) {
        take_number(block, token);
    } else if (token->kind == TOKEN_NAME && !is_joined) {
        block->operands = 0; /* it is the rest of one, or a DEFINE of a whole instruction */
    }
}
