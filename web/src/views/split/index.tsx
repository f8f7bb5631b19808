import { ChannelsPanel } from './channels-panel';
import { MatrixPanel } from './matrix-panel';
import './split.css';

export default function SplitView() {
  return (
    <div class="panel-pair" style={{ '--stage-height': '516px' }}>
      <MatrixPanel />
      <ChannelsPanel />
    </div>
  );
}
