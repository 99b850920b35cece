import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.masking import mask, mask_violation, rule_secrets
from healbot.model import Rule, Violation

VALUE = "not-a-real-value"


@pytest.mark.parametrize(
    "line",
    [
        'const dbPassword = "{}"',
        "const apiKey: string = '{}';",
        'const API_KEY: &str = "{}";',
        'token := "{}"',
        'var secret string = "{}"',
        '{{"client_secret": "{}"}}',
        '{{\\"client_secret\\": \\"{}\\"}}',
        "config['password'] = f'{}'",
        "connect(password='{}')",
        '<Map accessToken={{"{}"}} />',
        "if (password === '{}') go()",
        "process.env.JWT_SECRET || `{}`",
        "DB_PASSWORD={}",
        "postgres://shop:{}@db/shop",
        'SECRET_KEY = """{}"""',
        'const token =\n  "{}"',
    ],
)
def test_a_string_given_to_a_secret_name_is_masked(line):
    assert mask(line.format(VALUE)) == line.format("***")


@pytest.mark.parametrize(
    "token", ["ghp_" + "a1" * 18, "ghs_" + "a.1-" * 130, "sk_live_" + "a1" * 12, "AKIA" + "A" * 16]
)
def test_a_token_is_known_by_its_prefix(token):
    assert mask(f"use({token})") == "use(***)"


def test_a_private_key_loses_its_body():
    assert "MIIE" not in mask("-----BEGIN RSA PRIVATE KEY-----\nMIIEabc\nMIIEdef\n-----END RSA PRIVATE KEY-----")


@pytest.mark.parametrize(
    "line",
    [
        "dbPassword = process.env.DB_PASSWORD",
        "if (event.key === 'Enter') go()",
        "token = ''",
        "show('a key')",
        "log('token: ' + token)",
    ],
)
def test_ordinary_code_is_left_alone(line):
    assert mask(line) == line


def violation(line, match, message="Not allowed"):
    return Violation("R-1", "forbidden", message, "a.ts", 1, 1, match, source_line=line)


def test_a_literal_that_a_rule_about_credentials_matched_is_a_secret():
    found = violation(f"login('admin', '{VALUE}'); show('done')", f"login('admin', '{VALUE[:5]}")
    assert rule_secrets(Rule("R-1"), found) == set()
    masked = mask_violation(found, Rule("R-1", "No credentials in code"))
    assert (masked.match, masked.source_line) == ("login('***', '***", "login('***', '***'); show('done')")


def test_a_secret_without_quotes_is_masked_under_such_a_rule():
    masked = mask_violation(violation(f"pass: {VALUE}", f"pass: {VALUE}", "Hardcoded secret"), Rule("R-1"))
    assert masked.match == "pass: ***"


def test_a_match_that_holds_part_of_a_secret_is_masked():
    assert (
        mask_violation(violation(f"password = '{VALUE}'", "password = 'not-a"), Rule("R-1")).match == "password = '***"
    )


@given(st.text("abcXYZ019-_ !$\\/", min_size=8), st.text("ab ;\n"), st.text("ab ;\n"))
def test_a_known_secret_never_survives_and_masking_twice_changes_nothing(secret, before, after):
    once = mask(before + secret + after, [secret])
    assert secret not in once
    assert mask(once, [secret]) == once


def test_only_the_part_of_a_minified_line_around_a_match_is_kept():
    line = "f();" * 5000 + "token='not-a-real-value';" + "g();" * 5000
    violation = Violation("A", "forbidden", "No", "a.js", 1, 20_001, "token='not-a", source_line=line)
    masked = mask_violation(violation, Rule("A"))
    assert masked.match == "token='***"
    assert "token='***';" in masked.source_line
    assert len(masked.source_line) < 1000


@pytest.mark.parametrize(
    ("text", "known", "masked"),
    [
        ("x abcdefghij y", {"abcdefg", "defghij"}, "x *** y"),
        ("x abcdefgh", {"abcdef", "abcdefgh", "abcdefghij"}, "x ***"),
        ("abc('abc', `abcde`, 'abcd') abc", {"abc", "abcde", ""}, "abc('***', `***`, 'abcd') abc"),
    ],
)
def test_known_secrets_are_masked_whole_when_they_overlap_and_short_ones_only_in_quotes(text, known, masked):
    assert mask(text, known) == masked


@pytest.mark.parametrize(
    "text",
    [
        "password: {}",
        "+  - api_key: {} # Why.\r\n",
        "password: |\n  {}\n\n  {}\nhost: a\n",
        " a:\n   tls.key: >-\n-    {}\n+    {}\n   host: a\n",
        "- name: DB_PASSWORD\n  value: {}\n- name: HOST\n  value: a1b2c3\n",
        '- name: DB_PASSWORD\n  value: "{}"\n',
        "{{ name: 'API_KEY', value: '{}' }}",
        "const privateKey = `\n{}\n{}`\ngo()\n",
        '-SECRET = """\n-{}\n-"""\n',
        "const secret = process.env.S || '{}'",
        "const secret = process.env['S'] ?? '{}'",
        'SECRET_KEY = os.getenv("S", "{}")',
        'token = os.environ.get("S") or "{}"',
        'a = os.environ.get("DB_PASSWORD", "{}")',
        "const apiKeys = ['{}', '{}']",
        'tokens := []string{{\n\t"{}",\n}}',
        "const key = Buffer.from('{}', 'hex')",
        'key := []byte("{}")',
        'source.setPassword("{}");',
        'builder.clientSecret(a).password("{}")',
        'settings.put("db.password", "{}");',
        "{{ Authorization: 'Bearer {}' }}",
        "curl -H 'X-Auth: Bearer {}'",
    ],
)
def test_a_secret_is_masked_in_the_other_forms_that_code_gives_it(text):
    assert mask(text.format(*["made-up-9-value"] * 2)) == text.format("***", "***")


@pytest.mark.parametrize(
    "text",
    [
        "  password: string",
        "  secret: Uint8Array",
        "  token: session.token2",
        "  token: token2,",
        "password: ${DB_PASSWORD}",
        "token: ${{ secrets.TOKEN }}",
        "+++ b/a.yml\n id-token: write\n secret: true\n password: *shared\n",
        "max_tokens: 100000",
        "const tokens = ['identifier', 'operator']",
        "const keys = ['created', 'updated']",
        "const GET_TOKEN = `\n  query { token }\n`",
        "setPasswordError('Too short')",
        "morgan.token('request', f)",
        "t('password', 'Your password')",
        "sortKey = process.env.SORT || 'created'",
        "{ Authorization: `Bearer ${token}` }",
        "Use Bearer authentication",
    ],
)
def test_code_that_only_resembles_those_forms_is_left_alone(text):
    assert mask(text) == text


def test_a_plain_word_is_a_secret_where_the_file_is_known_to_be_yaml():
    assert mask("+++ b/a.yaml\n password: changeme\n") == "+++ b/a.yaml\n password: ***\n"
    found = Violation("R-1", "forbidden", "No", "a.yml", 1, 1, "password: change", source_line="password: changeme")
    assert mask_violation(found, Rule("R-1")).source_line == "password: ***"


@pytest.mark.parametrize(
    "name", ["api_key", "apikey", "access_token", "client_secret", "key", "subscription-key", "sig", "X-Amz-Signature"]
)
@pytest.mark.parametrize("start", ["?", "?q=1&", "?q=1&amp;"])
def test_a_key_in_a_query_string_is_masked(start, name):
    url = f"get('http://maps.example/v1{start}{name}={{}}&page=2')"
    assert mask(url.format("madeup7Qp42%2Bvalue==")) == url.format("***")


@pytest.mark.parametrize(
    "query", ["key=created_at", "api_key=${apiKey}", "token={token}", "token=%s&page=2", "token=:token", "page=123456"]
)
def test_a_placeholder_or_a_plain_value_in_a_query_string_stays(query):
    assert mask(f"/v1?{query}") == f"/v1?{query}"


def test_a_message_that_quotes_the_secret_is_masked():
    line = f'token = "{VALUE}"'
    found = Violation("R", "linter", f"Remove {VALUE}", "a.py", 1, 1, match=line, source_line=line)
    assert mask_violation(found, Rule("R")).message == "Remove ***"
