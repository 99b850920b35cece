# healbot's python pack, for Python 3. This copy is yours: change the scopes, and delete the rules that you do not want.
contract_meta:
  id: healbot_python
  version: 2

# Parts that the rules share. `&name` defines one, and `*name` uses it.
definitions:
  - &python
    - "**/*.py"
    - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
    - "!**/*_pb2{,_grpc}.py"

  # Code that a test runs for the sake of its warning or error.
  - &expected-to-warn
    inside:
      stopBy: end
      any:
        - kind: with_statement
          has:
            kind: with_clause
            has: &expectation
              stopBy: end
              kind: call
              has: {field: function, regex: '\b(warns|deprecated_call|catch_warnings|assert_?[wW]arns\w*)$'}
        - {kind: with_statement, has: {kind: with_clause, regex: '[rR]aises\w*\(\w*(Warning|AttributeError)'}}
        - {kind: lambda, inside: *expectation}
        - {kind: function_definition, has: {field: parameters, regex: '\brecwarn\b'}}
        - {kind: decorated_definition, has: {kind: decorator, regex: 'filterwarnings\('}}

  # A comparison whose truth is used. Elsewhere a query builder or an array may give == another meaning.
  - &is-condition
    inside:
      stopBy: {not: {kind: parenthesized_expression}}
      any:
        - kind: if_statement
        - kind: elif_clause
        - kind: while_statement
        - kind: assert_statement
        - kind: if_clause
        - kind: conditional_expression
        - kind: boolean_operator
        - kind: not_operator
  - &is-plain-result
    inside: {any: [kind: return_statement, kind: assignment]}
    not: {has: {any: [kind: attribute, kind: call, kind: subscript]}}
  - &is-chained-comparison
    has: {nthChild: {position: 3, ofRule: {not: {kind: comment}}}}
  - &no-literal
    not: {any: [kind: string, kind: integer, kind: float, kind: list, kind: tuple, kind: dictionary, kind: set]}

rules:
  non_negotiable:
    - id: PYTHON-BREAKPOINT
      title: No breakpoint is left in
      scope: *python
      skip_generated: true
      twins: {ruff: T100, pylint: [forgotten-debug-statement, W1515]}
      behavior:
        forbidden_patterns:
          - message: A breakpoint makes the program wait for a keyboard. Remove it
            match:
              pattern: $STOP($$$ARGS)
              inside: {kind: expression_statement}
            names:
              $STOP:
                - name: [breakpoint, pdb.set_trace, ipdb.set_trace]
                - {from: [pdb, ipdb, pudb, wdb, celery.contrib.rdb], name: set_trace}
                - {from: debugpy, name: breakpoint}
            unless: # the program offers a debugger on purpose
              - inside: {stopBy: end, has: {field: condition, regex: '(?i)debug|pdb|breakpoint'}}
              - inside: {stopBy: end, kind: function_definition, has: {field: name, regex: 'debug|pdb|break_?point|set_trace'}}
            unless_file_has: {kind: identifier, regex: ^breakpointhook$}
        example_violation: |
          def total(items):
              breakpoint()
              return sum(items)
        example_compliant: |
          def total(items):
              return sum(items)
      auto_fix:
        strategy: remove_pattern
        drop_import:
          - import pdb, ipdb, pudb, wdb, debugpy
          - from pdb import set_trace
          - from ipdb import set_trace
          - from pudb import set_trace
          - from wdb import set_trace
          - from celery.contrib import rdb
          - from celery.contrib.rdb import set_trace

    - id: PYTHON-NOT-IN
      title: Absence is tested with `not in`
      scope: *python
      skip_generated: true
      twins: {ruff: E713, pylint: [unnecessary-negation, unneeded-not, C0117]}
      behavior:
        forbidden_patterns:
          - message: "`not x in y` reads as if it negated x. Write `x not in y`"
            match:
              any:
                - pattern: not $ITEM in $GROUP
                - pattern: not ($ITEM in $GROUP)
            unless:
              - has: {stopBy: end, kind: comparison_operator, all: [*is-chained-comparison]}
        example_violation: |
          if not name in users:
              add(name)
        example_compliant: |
          if name not in users:
              add(name)
      auto_fix:
        rewrite: $ITEM not in $GROUP

    - id: PYTHON-OBJECT-BASE
      title: Classes do not name object as their base
      scope: *python
      skip_generated: true
      twins: {ruff: UP004, pylint: [useless-object-inheritance, R0205]}
      behavior:
        forbidden_patterns:
          - message: Every class derives from object in Python 3. Leave it out
            match:
              pattern: $BASE
              regex: '\bobject\b'
              inside: {kind: argument_list, inside: {kind: class_definition}}
            names:
              $BASE: [name: object, {from: builtins, name: object}]
            unless_file_has: from builtins import object # the `future` package gives Python 2 an object of its own
        example_violation: |
          class Cart(object):
              items = ()
        example_compliant: |
          class Cart:
              items = ()
      auto_fix:
        - match: {kind: argument_list, regex: '^\([\s(]*(builtins\.)?object[\s),]*\)$'} # the only base
          rewrite: ""
          drop_import: import builtins
        - rewrite: ""
          drop_import: import builtins

    - id: PYTHON-LOG-WARN
      title: Warnings are logged with `warning`
      scope: *python
      skip_generated: true
      twins: {ruff: [G010, PGH002], pylint: [deprecated-method, W4902]}
      behavior:
        forbidden_patterns:
          - message: The logging module's warn is deprecated. Use warning
            match:
              pattern: $WARN
              any:
                - pattern: $LOGGER.warn
                - kind: identifier
              inside: {kind: call, field: function}
            names:
              $WARN:
                - from: logging
                  name: [warn, root.warn, getLogger().warn, getLogger().getChild().warn, LoggerAdapter().warn]
                - name: [logging.warn, logging.getLogger().warn]
            unless: *expected-to-warn
        example_violation: |
          import logging

          logger = logging.getLogger(__name__)
          logger.warn("Low stock")
        example_compliant: |
          import logging

          logger = logging.getLogger(__name__)
          logger.warning("Low stock")
      auto_fix:
        - rewrite: $LOGGER.warning
        - rewrite: warning
          constraints: {WARN: {kind: identifier}}
          import_line: from logging import warning
          drop_import: from logging import warn

    - id: PYTHON-BARE-EXCEPT
      title: A handler names what it catches
      scope: *python
      skip_generated: true
      twins: {ruff: E722, flake8: B001, pylint: [bare-except, W0702]}
      behavior:
        forbidden_patterns:
          - message: A bare except also swallows Ctrl-C and sys.exit. Catch Exception, or something narrower
            match:
              regex: ^except$
              precedes: {regex: "^:$"}
              inside: {kind: except_clause}
            unless: # it passes the error on, or is there for what Exception leaves
              - precedes: {stopBy: end, kind: block, has: {kind: raise_statement, regex: ^raise$}}
              - inside: {follows: {stopBy: end, regex: '^except Exception\b'}}
        example_violation: |
          try:
              send(order)
          except:
              retry(order)
        example_compliant: |
          try:
              send(order)
          except Exception:
              retry(order)
      auto_fix:
        strategy: replace_with
        replace: except Exception
        review: true # the handler may be meant to see SystemExit

    - id: PYTHON-IS-NONE
      title: None is tested with `is`
      scope: *python
      skip_generated: true
      twins: {ruff: E711, pylint: [singleton-comparison, C0121]}
      behavior:
        forbidden_patterns:
          - message: == asks the object, which may answer anything. Use `is None`
            match:
              pattern: $LEFT == $RIGHT
              has: {kind: none, regex: None}
              any: [*is-condition, *is-plain-result]
            constraints: {LEFT: *no-literal, RIGHT: *no-literal}
            unless: *is-chained-comparison
        example_violation: |
          if user == None:
              sign_in()
        example_compliant: |
          if user is None:
              sign_in()
      auto_fix:
        rewrite: $LEFT is $RIGHT
        review: true # a proxy or an array may define ==

    - id: PYTHON-IS-NOT-NONE
      title: A value is told from None with `is not`
      scope: *python
      skip_generated: true
      twins: {ruff: E711, pylint: [singleton-comparison, C0121]}
      behavior:
        forbidden_patterns:
          - message: "!= asks the object, which may answer anything. Use `is not None`"
            match:
              pattern: $LEFT != $RIGHT
              has: {kind: none, regex: None}
              any: [*is-condition, *is-plain-result]
            constraints: {LEFT: *no-literal, RIGHT: *no-literal}
            unless: *is-chained-comparison
        example_violation: |
          if user != None:
              greet(user)
        example_compliant: |
          if user is not None:
              greet(user)
      auto_fix:
        rewrite: $LEFT is not $RIGHT
        review: true # a proxy or an array may define !=

    - id: PYTHON-NOT-IMPLEMENTED
      title: An unfinished method raises NotImplementedError
      scope: *python
      skip_generated: true
      twins: {ruff: F901, pylint: [notimplemented-raised, E0711]}
      behavior:
        forbidden_patterns:
          - message: NotImplemented is not an exception, so this raises TypeError. Raise NotImplementedError
            match:
              pattern: NotImplemented
              any:
                - inside: {kind: raise_statement}
                - inside: {kind: call, field: function, inside: {kind: raise_statement}}
            names: {NotImplemented: global}
            unless:
              - inside: {stopBy: end, kind: with_statement, has: {kind: with_clause, regex: '[rR]aises\w*\(TypeError'}}
        example_violation: |
          def area(self):
              raise NotImplemented
        example_compliant: |
          def area(self):
              raise NotImplementedError
      auto_fix:
        rewrite: NotImplementedError
        review: true # a caller may catch the TypeError

    - id: PYTHON-UTCNOW
      title: The time in UTC comes from datetime.now
      scope: *python
      skip_generated: true
      twins: {ruff: [DTZ003, DTZ004], pylint: [deprecated-method, W4902]}
      behavior:
        forbidden_patterns:
          - message: utcnow is deprecated. Use datetime.now(timezone.utc), and drop the zone only where a naive time is needed
            match:
              any:
                - pattern: $DATETIME.utcnow()
                - pattern: $DATETIME.utcfromtimestamp($TIME)
            constraints:
              DATETIME: {kind: identifier}
              TIME: {not: {kind: list_splat}}
            names:
              $DATETIME: {from: datetime, name: datetime}
            unless: [*expected-to-warn, inside: {pattern: $_.astimezone}]
        example_violation: |
          from datetime import datetime

          created = datetime.utcnow()
        example_compliant: |
          from datetime import datetime, timezone

          created = datetime.now(timezone.utc).replace(tzinfo=None)
      auto_fix: # each gives the same value as before, so a naive time still compares with others
        - match: $DATETIME.utcnow().replace(tzinfo=$ZONE)
          rewrite: $DATETIME.now(timezone.utc).replace(tzinfo=$ZONE)
          import_line: from datetime import timezone
          review: true # a test may patch utcnow
        - rewrite: $DATETIME.fromtimestamp($TIME, timezone.utc).replace(tzinfo=None)
          import_line: from datetime import timezone
          review: true
        - match: $DATETIME.utcnow()
          rewrite: $DATETIME.now(timezone.utc).replace(tzinfo=None)
          import_line: from datetime import timezone
          review: true

    - id: PYTHON-UTCNOW-MODULE
      title: The time in UTC comes from datetime.datetime.now
      scope: *python
      skip_generated: true
      twins: {ruff: [DTZ003, DTZ004], pylint: [deprecated-method, W4902]}
      behavior:
        forbidden_patterns:
          - message: utcnow is deprecated. Use now(datetime.timezone.utc), and drop the zone only where a naive time is needed
            match:
              any:
                - pattern: $MODULE.datetime.utcnow()
                - pattern: $MODULE.datetime.utcfromtimestamp($TIME)
            constraints:
              TIME: {not: {kind: list_splat}}
            names:
              $MODULE: [from: datetime, name: datetime]
            unless: [*expected-to-warn, inside: {pattern: $_.astimezone}]
        example_violation: |
          import datetime

          created = datetime.datetime.utcnow()
        example_compliant: |
          import datetime

          created = datetime.datetime.now(datetime.timezone.utc).replace(tzinfo=None)
      auto_fix:
        - match: $MODULE.datetime.utcnow().replace(tzinfo=$ZONE)
          rewrite: $MODULE.datetime.now($MODULE.timezone.utc).replace(tzinfo=$ZONE)
          review: true # a test may patch utcnow
        - rewrite: $MODULE.datetime.fromtimestamp($TIME, $MODULE.timezone.utc).replace(tzinfo=None)
          review: true
        - match: $MODULE.datetime.utcnow()
          rewrite: $MODULE.datetime.now($MODULE.timezone.utc).replace(tzinfo=None)
          review: true
