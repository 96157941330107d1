// Plain JavaScript, so that it runs as a worker both from the source tree and from the bundle.
import { parentPort } from 'node:worker_threads';
import hcl2json from '@cdktf/hcl2json';

// The library hands its result to JSON.parse, which would round a number of more than 15 digits.
const parseJson = JSON.parse;
JSON.parse = (json) => json;
const stringOrNumber = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

function indented(json) {
  const numbers = [];
  const numbered = json.replace(stringOrNumber, (token) => (token[0] === '"' ? token : numbers.push(token) - 1));
  const text = JSON.stringify(parseJson(numbered), null, 2);
  return text.replace(stringOrNumber, (token) => (token[0] === '"' ? token : numbers[token]));
}

parentPort.on('message', async ({ text, wantJson }) => {
  try {
    const json = await hcl2json.parse('input', text);
    parentPort.postMessage({ json: wantJson ? indented(json) : '' });
  } catch (error) {
    // A stack overflow leaves Go's runtime broken, so it ends the worker.
    if (error instanceof RangeError) throw error;
    parentPort.postMessage({ error: error.message });
  }
});
