import { useEffect } from 'preact/hooks';
import logo from './logo.svg';
import { addressOf, currentView, useAddress } from './state/address';
import { useLoaded } from './state/loaded';
import { Notice } from './ui/notice';
import { VIEWS, type View } from './views';

export function App() {
  const name = useAddress(currentView);
  const view = VIEWS.find((candidate) => candidate.name === name) ?? VIEWS[0];
  useEffect(() => {
    document.title = `${view.label} · tensorcut`;
  }, [view]);

  return (
    <>
      <header class="masthead">
        <a class="brand" href="#buckets">
          <img src={logo} alt="" width={22} height={22} />
          tensorcut
        </a>
        <nav aria-label="Views">
          {VIEWS.map((tab) => (
            <Tab key={tab.name} view={tab} isCurrent={tab === view} />
          ))}
        </nav>
        <code class="install">npm install tensorcut</code>
        {/* In a tab of its own, so that this one keeps the visitor's files. */}
        <a class="manual" href="./manual/" target="_blank">
          Manual
        </a>
      </header>
      <main>
        <div class="headline">
          <h1>{view.title}</h1>
          <p>{view.summary}</p>
        </div>
        <LoadedView key={name} view={view} />
      </main>
      <footer class="colophon">
        Computed in this tab by tensorcut’s WebAssembly kernels. Your files never leave it.
      </footer>
    </>
  );
}

/** Leads back to the view as it was left. */
function Tab({ view: { name, label }, isCurrent }: { view: View; isCurrent: boolean }) {
  const address = useAddress(() => addressOf(name));
  return (
    <a href={address} aria-current={isCurrent ? 'page' : undefined}>
      {label}
    </a>
  );
}

function LoadedView({ view }: { view: View }) {
  const { value: module, fault } = useLoaded(view.load);
  if (module) return <module.default />;
  // A browser remembers that an import failed until the page is loaded again.
  return (
    <Notice message={fault && `This view could not be loaded. ${fault.message}`}>
      {fault && (
        <button class="button" onClick={() => location.reload()}>
          Try again
        </button>
      )}
    </Notice>
  );
}
