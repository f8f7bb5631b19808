import flightsUrl from '@datasets/flights-20k.json?url';
import { utcParse } from 'd3';
import { tensor } from 'tensorcut';
import { numberColumn, textColumn, type Table } from '../../columns';
import { fetchJson } from '../../files/fetch';
import { keeping } from '../../state/loaded';
import type { NumericTensor } from '../../tensors';

interface Flight {
  date: string;
  delay: number;
  distance: number;
  origin: string;
  destination: string;
}

const parseDate = utcParse('%Y/%m/%d %H:%M');

/** Fewer flights than in the partition view, but with their airports and dates. */
export const loadFlights = keeping(async (): Promise<Table> => {
  const flights = await fetchJson<Flight[]>(flightsUrl);
  const dates = flights.map(({ date }) => parseDate(date)!);
  const numbers = (name: string, values: number[]) => ({
    ...numberColumn(name, tensor(values) as NumericTensor),
    credit: 'Flights: U.S. Bureau of Transportation Statistics, from vega-datasets.',
  });
  return {
    columns: [
      textColumn(
        'origin',
        flights.map(({ origin }) => origin),
      ),
      textColumn(
        'destination',
        flights.map(({ destination }) => destination),
      ),
      { ...numbers('date', dates.map(Number)), kind: 'date' },
      numbers(
        'delay (min)',
        flights.map(({ delay }) => delay),
      ),
      numbers(
        'distance (miles)',
        flights.map(({ distance }) => distance),
      ),
      numbers(
        'hour of day',
        dates.map((date) => date.getUTCHours()),
      ),
    ],
  };
});
