/* The parser of mod.conf. */
#include "support.h"

#include <stdio.h>
#include <string.h>

#include "mods/conf.h"

static gmbl_conf parse(const char *text)
{
    return gmbl_parse_conf(text, strlen(text));
}

static void assert_span(gmbl_span span, const char *wanted)
{
    char text[100];
    snprintf(text, sizeof text, "%.*s", (int)span.length, span.text);
    assert_string_equal(text, wanted);
}

static void every_spelling_gives_the_same(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "name = my mod\ndepends = a, b\n",
        "name=my mod\ndepends=a,b",
        "\xEF\xBB\xBFname = my mod\r\ndepends = a, b\r\n",
        "name = my mod\rdepends = a, b\r",
        "\n\n \t\n\tname\t=\tmy mod  \n\n# depends = c\n  depends =  a ,, b , \n\n",
        "NAME = my mod\nDepends = a, b",
        "name = \"my mod\",\ndepends = \"a\", 'b',",
        "\"name\" = 'my mod'\ndepends = \"a, b\"",
        "name = \xE2\x80\x9Cmy mod\xE2\x80\x9D\ndepends\xC2\xA0= a,\xC2\xA0 b",
        "name = my mod # the first\ndepends = a, b\t# and no more, c",
        "name = \"\"\"my mod\"\"\" # the first\ndepends = \"\"\"\r\n  a\r\n  b,\r\n\"\"\"",
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        gmbl_conf conf = parse(spellings[i]);
        assert_null(conf.error);
        assert_int_equal(conf.unknown_key_count, 0);
        assert_span(conf.values[GMBL_CONF_NAME].span, "my mod");
        gmbl_span list = conf.values[GMBL_CONF_DEPENDS].span;
        gmbl_span name;
        assert_true(gmbl_take_name(&list, &name));
        assert_span(name, "a");
        assert_true(gmbl_take_name(&list, &name));
        assert_span(name, "b");
        assert_false(gmbl_take_name(&list, &name));
    }
}

static void a_value_may_hold_equals_and_hash_signs(void **state)
{
    (void)state;
    gmbl_conf conf = parse("name = c#\ndescription = \"armor = #1\"");
    assert_span(conf.values[GMBL_CONF_NAME].span, "c#");
    assert_span(conf.values[GMBL_CONF_DESCRIPTION].span, "armor = #1");
    assert_null(gmbl_parse_conf(NULL, 0).error);
}

static void assert_description(const char *text, const char *wanted)
{
    gmbl_conf conf = parse(text);
    assert_null(conf.error);
    assert_span(conf.values[GMBL_CONF_DESCRIPTION].span, wanted);
}

static void in_prose_only_a_hash_sign_on_its_own_starts_a_comment(void **state)
{
    (void)state;
    assert_description("description = The #1 mod", "The #1 mod");
    assert_description("description = #1 in C# # so we say", "#1 in C#");
    assert_description("description = The #1 mod #\r\n", "The #1 mod");
    assert_description("description = The #1 mod\t#\tso we say", "The #1 mod");
    assert_description("description = \"The # mod\" # so we say", "The # mod");
    assert_description("description = \"\"\"The #1\"\"\" #so we say", "The #1");

    gmbl_conf conf =
        parse("title = #1\nauthor = Ann #4711\nversion = 2 #beta\nname = a #b\n#title = 2");
    assert_span(conf.values[GMBL_CONF_TITLE].span, "#1");
    assert_span(conf.values[GMBL_CONF_AUTHOR].span, "Ann #4711");
    assert_span(conf.values[GMBL_CONF_VERSION].span, "2");
    assert_span(conf.values[GMBL_CONF_NAME].span, "a");
}

static void free_text_keeps_its_punctuation(void **state)
{
    (void)state;
    assert_description("description = The smiths'", "The smiths'");
    assert_description("description = \"Mail\" and \"plate\"", "\"Mail\" and \"plate\"");
    assert_description("description = 'Bob's gear',", "Bob's gear");
    assert_description("description = old\ndescription = new", "new");
}

static void a_value_may_take_several_lines(void **state)
{
    (void)state;
    assert_description("description = \"\"\"\n# Mail\n\nname = x\n\"\"\"\n", "# Mail\n\nname = x");
    assert_description("description = \"\"\"Say #1\n\"hi\"\"\"\"", "Say #1\n\"hi\"");
    gmbl_conf conf = parse("notes = \"\"\"\nno key here\n\"\"\"\nname = a");
    assert_int_equal(conf.unknown_keys[0].line, 1);
    assert_int_equal(conf.values[GMBL_CONF_NAME].line, 4);
}

static void unknown_keys_are_listed_up_to_a_bound(void **state)
{
    (void)state;
    char text[400] = "\r\n";
    for (int i = 0; i < 2 * GMBL_MAX_UNKNOWN_KEYS; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "key%d = 1\n", i);
    gmbl_conf conf = parse(text);
    assert_null(conf.error);
    assert_int_equal(conf.unknown_key_count, GMBL_MAX_UNKNOWN_KEYS);
    assert_span(conf.unknown_keys[1].span, "key1");
    assert_int_equal(conf.unknown_keys[1].line, 3);
}

static void assert_refused(gmbl_conf conf, size_t line, const char *reason)
{
    assert_contains(conf.error, reason);
    assert_int_equal(conf.error_line, line);
}

static void faults_have_a_line_and_a_reason(void **state)
{
    (void)state;
    assert_refused(parse("name = a\r\n\r\ndepends: b\r\n"), 3, "key = value");
    assert_refused(parse("= a"), 1, "a key");
    assert_refused(parse("\ntitle = \"\"\"\nabc\n"), 2, "no end");
    assert_refused(parse("title = \"\"\"a\"\"\" b"), 1, "text follows");
    assert_refused(parse("depends = a\nDEPENDS = b"), 2, "twice");
    assert_refused(gmbl_parse_conf("\nname = a\0b", 11), 2, "zero byte");
    assert_refused(gmbl_parse_conf("\xFE\xFF\0n", 4), 1, "UTF-16");
    assert_refused(gmbl_parse_conf("n\0a\0", 4), 1, "UTF-16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same),
        cmocka_unit_test(a_value_may_hold_equals_and_hash_signs),
        cmocka_unit_test(in_prose_only_a_hash_sign_on_its_own_starts_a_comment),
        cmocka_unit_test(free_text_keeps_its_punctuation),
        cmocka_unit_test(a_value_may_take_several_lines),
        cmocka_unit_test(unknown_keys_are_listed_up_to_a_bound),
        cmocka_unit_test(faults_have_a_line_and_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
