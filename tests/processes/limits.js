// Makes the calls of one group, and prints how each of them ended.
import { GROUPS } from './limit-cases.js';

function outcomeOf(call) {
  try {
    call();
    return { name: 'no error' };
  } catch ({ name, code, message }) {
    return { name, code, message };
  }
}

const calls = Object.entries(GROUPS[process.argv[2]]);
const outcomes = Object.fromEntries(calls.map(([title, call]) => [title, outcomeOf(call)]));
console.log(JSON.stringify({ outcomes, peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
