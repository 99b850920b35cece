#!/usr/bin/env node
// What a JavaScript contract test would find: the oracle and the speed baseline for `healbot check`.
// Usage, in a git checkout: node scan.js CONTRACTS_DIR [--per-line]
// Prints one JSON row [rule id, file, line] for each line where a forbidden pattern of `rules.non_negotiable` starts to match.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const yaml = require('js-yaml');
const picomatch = require('picomatch');

const [contractsDir, mode] = process.argv.slice(2);

function toRegExp(text) {
  const [, body = text, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(text.trim()) ?? [];
  return new RegExp(body, flags.replace('g', '') + 'g');
}

function toScope(globs) {
  const steps = globs.map((glob) => [!glob.startsWith('!'), picomatch(glob.replace(/^!/, ''))]);
  return (file) => steps.reduce((inside, [include, test]) => (inside !== include && test(file) ? include : inside), false);
}

function loadRules() {
  const rules = [];
  for (const name of fs.readdirSync(contractsDir).filter((n) => /\.ya?ml$/.test(n)).sort()) {
    let contract;
    try {
      contract = yaml.load(fs.readFileSync(path.join(contractsDir, name), 'utf8'));
    } catch (error) {
      console.error(`skipped ${name}: ${error.reason}`);
    }
    for (const rule of contract?.rules?.non_negotiable ?? []) {
      const patterns = (rule.behavior?.forbidden_patterns ?? []).map((entry) => toRegExp(entry.pattern));
      if (patterns.length) rules.push({ id: rule.id, inScope: toScope(rule.scope ?? []), patterns });
    }
  }
  return rules;
}

function matchingLines(text, pattern) {
  if (mode === '--per-line') return text.split('\n').flatMap((line, i) => (line.search(pattern) < 0 ? [] : [i + 1]));
  return [...text.matchAll(pattern)].map((match) => text.slice(0, match.index).split('\n').length);
}

const rules = loadRules();
const rows = new Set();
for (const file of execFileSync('git', ['ls-files', '-z'], { maxBuffer: 1 << 30 }).toString().split('\0').filter(Boolean)) {
  const active = rules.filter((rule) => rule.inScope(file));
  if (!active.length) continue;
  const text = fs.readFileSync(file, 'utf8');
  if (text.includes('\0')) continue;
  for (const { id, patterns } of active)
    for (const pattern of patterns)
      for (const line of matchingLines(text, pattern)) rows.add(JSON.stringify([id, file, line]));
}
console.log([...rows].join('\n'));
