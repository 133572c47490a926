-- Format version 3 of the store. A workspace's id is the SHA-256 of its key; times are seconds since 1970.

CREATE TABLE IF NOT EXISTS workspaces (
  id TEXT PRIMARY KEY,
  seen REAL NOT NULL,
  is_guest INTEGER NOT NULL  -- It has only ever been used on a shared server, and so may expire.
);

CREATE TABLE IF NOT EXISTS inputs (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (workspace, name)
);

CREATE TABLE IF NOT EXISTS tabs (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  id TEXT NOT NULL,
  seen REAL NOT NULL,
  state TEXT NOT NULL,
  PRIMARY KEY (workspace, id)
);

CREATE TABLE IF NOT EXISTS files (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  digest TEXT NOT NULL,
  added REAL NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (workspace, digest)
);

CREATE TABLE IF NOT EXISTS runs (
  id TEXT PRIMARY KEY,
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  kind TEXT NOT NULL,
  origin TEXT NOT NULL,
  title TEXT NOT NULL,
  created REAL NOT NULL,
  made_by TEXT NOT NULL,
  is_running INTEGER NOT NULL,
  planned INTEGER NOT NULL,
  done INTEGER NOT NULL,
  failed INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  head TEXT NOT NULL  -- JSON: where the trees came from, and the settings.
);
CREATE INDEX IF NOT EXISTS runs_by_workspace ON runs (workspace);

-- Apart from `runs`, whose row changes with every result.
CREATE TABLE IF NOT EXISTS treebanks (
  run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  sentences TEXT NOT NULL,
  given TEXT NOT NULL  -- A decoder's grammar as rules, or a parser's trees as JSON.
);

-- Apart from the sentences, which every view of a run reads.
CREATE TABLE IF NOT EXISTS vectors (
  run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  sentence INTEGER NOT NULL,
  vector TEXT NOT NULL,  -- A model's, to decode in place of the tree's own: little-endian float32, in Base64.
  PRIMARY KEY (run, sentence)
);

CREATE TABLE IF NOT EXISTS vocabularies (
  run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  words TEXT NOT NULL  -- JSON. A run with no row here has the built-in vocabulary.
);

CREATE TABLE IF NOT EXISTS results (
  run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  setup INTEGER NOT NULL,
  sentence INTEGER NOT NULL,
  result TEXT NOT NULL,
  PRIMARY KEY (run, setup, sentence)
);

-- On sentences. By the gold tree's text, so that a note follows its sentence from run to run.
CREATE TABLE IF NOT EXISTS notes (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  tree TEXT NOT NULL,
  tags TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (workspace, tree)
);

-- On a system's tree for a sentence, or on one error in it. It follows that tree into any run that has it.
CREATE TABLE IF NOT EXISTS tree_notes (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  tree TEXT NOT NULL,  -- The gold tree, as in `notes`.
  found TEXT NOT NULL,  -- A digest of the system's tree.
  error TEXT NOT NULL,  -- Its kind and its words; empty for the whole tree.
  tags TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (workspace, tree, found, error)
);

CREATE TABLE IF NOT EXISTS shares (
  token TEXT PRIMARY KEY,
  run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  setup INTEGER NOT NULL,
  sentence INTEGER  -- NULL shares the whole run.
);
CREATE INDEX IF NOT EXISTS shares_by_run ON shares (run);

CREATE TABLE IF NOT EXISTS task_results (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  request TEXT NOT NULL,  -- A digest of the data and the settings.
  task TEXT NOT NULL,
  title TEXT NOT NULL,
  created REAL NOT NULL,
  bytes INTEGER NOT NULL,
  result TEXT NOT NULL,  -- JSON in the format dtk-task-result.
  PRIMARY KEY (workspace, request)
);
