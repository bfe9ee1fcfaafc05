-- What format 1 stored. Never edit this: add a file for each new format.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE matches (ended_at REAL NOT NULL, opponent TEXT NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL, rounds TEXT NOT NULL);
CREATE TABLE drills (ended_at REAL NOT NULL, pace TEXT NOT NULL, correct INTEGER NOT NULL, asked INTEGER NOT NULL, reaction REAL);
INSERT INTO settings VALUES ('language', 'ja');
INSERT INTO matches VALUES (1798900000, 'learner', 3, 0, '[["rock", "scissors"], ["paper", "rock"], ["rock", "scissors"]]');
INSERT INTO drills VALUES (1798900100, 'slow', 14, 15, 0.9), (1798900200, 'slow', 14, 15, 0.8), (1798900300, 'slow', 9, 15, 0.5);
PRAGMA user_version = 1;
