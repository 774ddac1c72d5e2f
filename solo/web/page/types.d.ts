// What solo/web/face.py and solo/web/publish.py give the page. docs/embedding.md has the meanings.

type Bytes = Uint8Array<ArrayBuffer>;
type Child = Node | string | false | null | undefined;
type Passage = { voice: string; spans: { text: string; soft: boolean; strong: boolean }[] };
type Roll = { result: string; faces: number[]; their_faces: number[]; who: string };
type Offer = { price: number; costs: [string, number][] };
type Name = { id: string; title: string; author: string };

interface Contents {
  name: Name;
  worker: string;
  files: [string, number][];
  pictures: Record<string, string>;
}

interface Choice {
  number: number;
  id: string;
  text: string;
  locked: string | null;
  notes: string[];
  bearing: { skill: string; helps: string[]; hinders: string[] } | null;
  odds: number | null;
  odds_at_cost: number | null;
  chance: string;
  risk: string;
  brief: boolean;
  weight: number | null;
  boost?: { price: string; chance: string };
}

interface Glance {
  hero: string;
  turn: number;
  has_dice: boolean;
  status: string[];
  clocks: { name: string; now: number; size: number; text: string }[];
  items: string[];
  facts: string[];
  foes: { name: string; range: string; out: string | null; conditions: string[]; hurt: number }[];
  endings: string[];
  endings_in_all: number;
  achievements: { name: string; text: string; earned: boolean }[];
  commands: { name: string; help: string }[];
  saves: { name: string; progress: string; updated: string; playing: boolean }[];
}

interface Reply {
  prompt: string;
  question: string;
  default: string | null;
  takes_text: boolean;
  scene: string | null;
  ending: string | null;
  error: string | null;
  typed: string;
  passages: Passage[];
  options: Choice[];
  rolls: Roll[];
  image: { file: string; alt: string } | null;
  offer: Offer | null;
  glance: Glance;
  overtaken?: boolean;
}

/** What the prompt and the panels can ask for. */
interface Actions {
  /** Go on with the story. `afresh` clears what was shown before. */
  play(verb: string, text?: string, options?: { afresh?: boolean; file?: Bytes }): Promise<void>;
  /** Ask for something that leaves the story where it is. */
  consult(text: string, verb?: string): Promise<Reply>;
  open(panel: string): void;
}
