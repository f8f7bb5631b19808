import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import logo from './logo.svg';
import { readAddress } from './state/address';
import { VIEWS, type View } from './views';

export function App() {
  // Counting visits starts a view afresh when its settings are changed in the address bar.
  const [visit, setVisit] = useState(0);
  useEffect(() => {
    const onNavigate = () => setVisit((count) => count + 1);
    addEventListener('hashchange', onNavigate);
    return () => removeEventListener('hashchange', onNavigate);
  }, []);

  const view = VIEWS.find(({ name }) => name === readAddress().view) ?? VIEWS[0];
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
          {VIEWS.map(({ name, label }) => (
            <a key={name} href={`#${name}`} aria-current={name === view.name ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <code class="install">npm install tensorcut</code>
      </header>
      <main>
        <div class="headline">
          <h1>{view.title}</h1>
          <p>{view.summary}</p>
        </div>
        <LoadedView key={visit} view={view} />
      </main>
      <footer class="colophon">
        Computed in this tab by tensorcut’s WebAssembly kernels. Your files never leave it.
      </footer>
    </>
  );
}

function LoadedView({ view }: { view: View }) {
  const [{ Content, failure }, setState] = useState<{
    Content?: ComponentType;
    failure?: string;
  }>({});
  useEffect(() => {
    view.load().then(
      (module) => setState({ Content: module.default }),
      (error: Error) => setState({ failure: error.message }),
    );
  }, [view]);

  if (Content) return <Content />;
  return (
    <p class="placeholder" role="status">
      {failure ? `This view could not start. ${failure}` : 'Loading…'}
    </p>
  );
}
