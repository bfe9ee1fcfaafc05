-- What format 2 stored. Never edit this: add a file for each new format.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE players (id INTEGER PRIMARY KEY, icon TEXT NOT NULL);
CREATE TABLE games (ended_at REAL NOT NULL, player INTEGER NOT NULL, kind TEXT NOT NULL, fields TEXT NOT NULL);
CREATE INDEX games_of_player ON games (player, kind);
INSERT INTO settings VALUES ('player', '2'), ('opponent.2', 'robot');
INSERT INTO players VALUES (2, 'frog');
INSERT INTO games VALUES (1799000000, 2, 'match', '{"opponent": "rocky", "wins": 3, "losses": 0, "rounds": [["paper", "rock"], ["paper", "rock"], ["paper", "rock"]]}');
PRAGMA user_version = 2;
