# The demo's repository. Each key is one push: the files that it adds or changes.
main:
  docs/contracts/shop.yml: |
    rules:
      non_negotiable:
        - id: LOG-001
          title: Errors reach the log service
          scope: ["src/**/*.ts", "!src/lib/**"]
          behavior:
            forbidden_patterns:
              - pattern: /console\.error\(/
                message: Use the logger, not console.error
        - id: AUTH-001
          title: Routes check who is calling
          scope: ["src/routes/**/*.ts"]
          behavior:
            required_patterns:
              - pattern: /requireUser/
                message: Routes must use requireUser
            example_compliant: |
              router.get('/profile', requireUser, showProfile);
        - id: PRICE-001
          title: Prices follow the customer's currency
          scope: ["src/**/*.ts", "!src/lib/**"]
          behavior:
            forbidden_patterns:
              - pattern: /\.toFixed\(2\)/
                message: Not every currency has two decimals
  .specflow/healbot.yml: |
    required: every
  .specflow/fix-patterns.json: |
    {
      "schema_version": 1,
      "patterns": [
        {
          "id": "fix-log-001-logger",
          "contract_rule": "LOG-001",
          "violation_signature": "Use the logger, not console.error",
          "fix_strategy": "replace_with",
          "fix_template": {
            "find": "console\\.error",
            "replace_pattern": "logger.error",
            "add_import": "import { logger } from '@/lib/logger';"
          },
          "confidence": 0.85,
          "tier": "gold",
          "applied_count": 8,
          "success_count": 8,
          "failure_count": 0,
          "last_applied": "{today}",
          "created": "{today}"
        }
      ]
    }
  src/lib/auth.ts: |
    export const requireUser = (request, response, next) => (request.user ? next() : response.sendStatus(401));
  src/lib/logger.ts: |
    export const logger = { error: (...parts) => process.stderr.write(`${JSON.stringify(parts)}\n`) };
  src/lib/money.ts: |
    export const formatPrice = (amount) => shop.currency.format(amount);
  src/routes/profile.ts: |
    import { router } from '@/app';
    import { requireUser } from '@/lib/auth';
    import { showProfile } from '@/profile';

    router.get('/profile', requireUser, showProfile);

feature:
  src/orders.ts: |
    import { charge } from '@/payments';

    export async function createOrder(request, response) {
      try {
        response.json(await charge(request.body));
      } catch (error) {
        console.error('Payment failed', error);
        response.sendStatus(502);
      }
    }
  src/routes/orders.ts: |
    import { router } from '@/app';
    import { createOrder } from '@/orders';

    router.post('/orders', createOrder);
  src/receipt.ts: |
    export function totalLine(order) {
      return `Total: ${order.total.toFixed(2)}`;
    }

fix-by-hand:
  src/receipt.ts: |
    import { formatPrice } from '@/lib/money';

    export function totalLine(order) {
      return `Total: ${formatPrice(order.total)}`;
    }

same-mistake:
  src/refunds.ts: |
    import { notify } from '@/mail';

    export function confirmRefund(customer, amount) {
      notify(customer, 'We have refunded', amount.toFixed(2));
    }

linter:
  .specflow/healbot.yml: |
    required: every
    linters:
      - name: eslint
        files: ["src/**/*.ts"]
        command: >-
          {python} tools/lint.py {files}
  tools/lint.py: |
    """Stands in for ESLint: one of its rules, reported in its JSON format."""
    import json, pathlib, re, sys

    def messages(text):
        for found in re.finditer(r"\blet \w+( = undefined);", text):
            yield {
                "ruleId": "no-undef-init",
                "message": "A variable starts as undefined anyway",
                "line": text.count("\n", 0, found.start()) + 1,
                "column": found.start() - text.rfind("\n", 0, found.start()),
                "fix": {"range": found.span(1), "text": ""},
            }

    texts = {path: pathlib.Path(path).read_text("utf-8") for path in sys.argv[1:]}
    print(json.dumps([{"filePath": path, "messages": list(messages(text))} for path, text in texts.items()]))
  src/coupons.ts: |
    export function bestCoupon(coupons) {
      let best = undefined;
      for (const coupon of coupons) {
        if (!best || coupon.saving > best.saving) best = coupon;
      }
      return best;
    }
