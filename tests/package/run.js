// Packs the package, installs it outside the checkout, and uses it as users do.
// It needs Chromium, Firefox, WebKitGTK's driver with xvfb-run, git, and micromamba, with which it
// installs the other runtimes once.
import './contents.js';
import './runtimes.js';
import './workerd.js';
import './babel.js';
import './typescript.js';
import './browsers.js';
import './git-install.js';
