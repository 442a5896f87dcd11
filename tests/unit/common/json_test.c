#include "tests/unit/support/unit.h"

#include "common/base/json.h"

static void both_layouts_place_commas_and_brackets(void **state)
{
    static const char *const wanted[] = {
        "{\"none\":[],\"rows\":[{\"n\":18446744073709551615,\"t\":0.500},null],\"ok\":true}\n",
        "{\"none\": [\n], \"rows\": [\n  {\"n\": 18446744073709551615, \"t\": 0.500},\n  null\n], "
        "\"ok\": true}\n",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        struct buf out = { 0 };
        struct json json = { &out, .is_spaced = i == 1 };
        json_object(&json, NULL);
        json_array(&json, "none");
        json_end(&json);
        json_array(&json, "rows");
        json_object(&json, NULL);
        json_number(&json, "n", UINT64_MAX);
        json_decimal(&json, "t", 0.5);
        json_end(&json);
        json_text(&json, NULL, NULL);
        json_end(&json);
        json_flag(&json, "ok", true);
        json_end(&json);
        assert_string_equal(buf_str(&out), wanted[i]);
        buf_free(&out);
    }
}

static void any_bytes_make_a_valid_string(void **state)
{
    (void)state;
    struct buf out = { 0 };
    json_text(&(struct json){ .out = &out }, NULL, "\"\\\n\t\x7F£\xFF");
    assert_string_equal(buf_str(&out), "\"\\\"\\\\\\n\\u0009\\u007f£\xEF\xBF\xBD\"");
    buf_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_layouts_place_commas_and_brackets),
        cmocka_unit_test(any_bytes_make_a_valid_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
