import { randomInt } from 'd3';
import { useId, useState } from 'preact/hooks';
import { useExperiment } from '../../state/experiment';
import { Message, Stepper } from '../../ui/controls';
import { Measured } from '../../ui/measured';
import { Panel } from '../../ui/panel';
import { RowsDiagram } from './rows-diagram';
import { computeJourney, DEFAULTS, ROWS } from './rows-model';

export function RowsPanel() {
  const { result, update, bind } = useExperiment(DEFAULTS, computeJourney);
  const [plays, setPlays] = useState(0);
  const messageId = useId();
  const ids = bind('ids');

  function shuffle() {
    const count = result.parts.length;
    update({ ids: ROWS.map(randomInt(count)).join(), parts: String(count) });
  }

  return (
    <Panel
      title="dynamicPartition"
      hint="Change an id, and watch its row move."
      snippet={result.snippet}
      controls={
        <>
          <Stepper label="Parts" {...bind('parts')} />
          <button class="button" onClick={shuffle}>
            Shuffle ids
          </button>
          <button class="button needs-motion" onClick={() => setPlays(plays + 1)}>
            Replay
          </button>
        </>
      }
    >
      <Measured>
        {(width) => (
          <RowsDiagram
            journey={result}
            ids={ids}
            messageId={messageId}
            width={width}
            plays={plays}
          />
        )}
      </Measured>
      <Message id={messageId}>{ids.error}</Message>
    </Panel>
  );
}
