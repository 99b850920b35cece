# The benchmarks' contracts: regex rules such as a web team keeps, in the form that benchmarks/peer/scan.js reads too.
rules:
  non_negotiable:
    - id: SECRET-001
      title: Credentials come from the environment
      scope: &code ["src/**/*.{ts,tsx,js,jsx}", "!src/**/*.{test,spec}.*"]
      behavior:
        forbidden_patterns:
          - pattern: '/\b(passphrase|password|client_?secret)\s*[=:]\s*["''][^"''\s]{6,}["'']/i'
          - pattern: '/\bAKIA[A-Z2-7]{16}\b/'
          - pattern: '/\bgithub_pat_\w{40,}/'
          - pattern: '/\bnpm_[A-Za-z\d]{36}\b/'
          - pattern: '/BEGIN [A-Z ]*PRIVATE KEY/'
          - pattern: '/\b(postgres|mysql|mongodb):\/\/\w+:[^@\s]+@/'
    - id: INJECT-001
      title: Text is never run as code
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/(?<![\w.])eval\(/'
          - pattern: '/\bnew Function\(/'
          - pattern: '/\bset(Timeout|Interval)\(\s*["'']/'
          - pattern: '/\bexec(Sync)?\(\s*`[^`]*\$\{/'
          - pattern: '/`\s*(select|update|delete)\b[^`]*\bwhere\b[^`]*\$\{/i'
    - id: MARKUP-001
      title: Markup is sanitised
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/\.(inner|outer)HTML\s*\+?=(?!\s*sanitize\()/'
          - pattern: '/\.insertAdjacentHTML\(/'
          - pattern: '/\bdocument\.write(ln)?\(/'
    - id: NETWORK-001
      title: Addresses come from the settings
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/["''`]https?:\/\/(localhost|0\.0\.0\.0)\b/'
          - pattern: '/https?:\/\/(staging|dev)\.[\w.-]+/i'
          - pattern: '/\bws:\/\/[\w.-]+/'
          - pattern: '/\brejectUnauthorized:\s*false/'
    - id: CRYPTO-001
      title: Hashes and ciphers are current ones
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/createHash\(["''](md5|sha1)["'']\)/i'
          - pattern: '/\bcreate(Cipher|Decipher)\(/'
          - pattern: '/Math\.random\(\)\.toString\(36\)/'
    - id: LEFTOVER-001
      title: Nothing is left from debugging
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/^\s*debugger;?\s*$/m'
          - pattern: '/\bconsole\.(trace|table|dir)\(/'
          - pattern: '/\b(do not (merge|commit)|remove before release)\b/i'
          - pattern: '/\b(SAMPLE|DUMMY)_[A-Z]{3,}\b/'
          - pattern: '/\blorem ipsum\b/i'
    - id: IMPORT-001
      title: Packages that the team has left behind
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/\bfrom ["'']moment["'']/'
          - pattern: '/\bfrom ["'']lodash(\/\w+)?["'']/'
          - pattern: '/\brequire\(["''](request|left-pad)["'']\)/'
          - pattern: '/\bimport\b.*["''](\.\.\/){4,}/'
    - id: LEGACY-001
      title: Calls that the language has replaced
      scope: *code
      behavior:
        forbidden_patterns:
          - pattern: '/\.substr\(/'
          - pattern: '/\.trim(Left|Right)\(/'
          - pattern: '/\bnew Buffer\(/'
    - id: PAGE-001
      title: Pages can be used without sight
      scope: ["src/**/*.{tsx,jsx}"]
      behavior:
        forbidden_patterns:
          - pattern: '/<img\b(?![^>]*\balt=)/'
          - pattern: '/<(div|span)\b[^>]*\bonClick=/'
          - pattern: '/\bautoFocus\b/'
    - id: TEST-001
      title: Every test runs
      scope: ["**/*.{test,spec}.{ts,tsx,js,jsx}"]
      behavior:
        forbidden_patterns:
          - pattern: '/\b(describe|it|test)\.(only|skip)\(/'
          - pattern: '/\bwaitForTimeout\(/'
