// Preloaded into an example to print its largest resident size. It samples, since on Linux
// `maxRSS` starts at the size of the parent process.
let peak = 0;
setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 1).unref();
process.on('exit', () => console.log(`peak ${peak}`));
