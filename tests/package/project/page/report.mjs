export function report(value) {
  const output = document.createElement('output');
  output.textContent = JSON.stringify(value);
  document.documentElement.append(output);
}
