BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE game (
	pk INTEGER NOT NULL, 
	book_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	first_dealer INTEGER NOT NULL, 
	start_hands INTEGER NOT NULL, 
	next_hand INTEGER NOT NULL, 
	goal INTEGER, 
	undo INTEGER, 
	put_aside BOOLEAN NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	playing BOOLEAN NOT NULL, 
	rematch TEXT, 
	watch TEXT, 
	id TEXT NOT NULL, 
	date TEXT NOT NULL, 
	players TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	start TEXT NOT NULL, 
	hands TEXT NOT NULL, 
	note TEXT NOT NULL, 
	redo TEXT NOT NULL, 
	rule_set TEXT NOT NULL, 
	tally TEXT NOT NULL, 
	PRIMARY KEY (pk), 
	UNIQUE (book_id, id), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id), 
	UNIQUE (watch)
);
INSERT INTO "game" VALUES(1,1,1,2,0,4,NULL,NULL,0,0,0,NULL,NULL,'one','2026-12-25','
Zoë
=1+1
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":285,"auction":[285,null,null,170],"trump":"D","meld":[70,40],"player_meld":[50,20,20,20],"cards":[150,100],"adjust":[0,-20],"note":"Renege"}],[2,{"dealer":2,"passed":true}],[3,{"bidder":1,"bid":195,"trump":"S","meld":[20,100],"cards":[0,250],"no_tricks":[0]}]]','Snowed in','[]','firehouse','{"totals":[-265,470],"winner":1,"railroad":true,"comeback":0,"bids":[[0,285,false],[1,195,true]],"melds":[[70,20],[40,100]]}');
INSERT INTO "game" VALUES(2,1,1,0,5,2,NULL,NULL,0,0,0,NULL,NULL,'two','2026-12-25','
Ruth
Nick
','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"deals":[[2,12],[3,16],[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":10,"railroad":false,"hands":null,"target":1000,"both_out":"bidder","bidder_must_go_out":false}','[900,950]','[[1,{"trump":"H","nine":0,"meld":[40,null],"cards":[50,null],"called":0}]]','','[]','colliers','{"totals":[1000,950],"winner":0,"railroad":false,"comeback":50,"bids":[],"melds":[[40],[]]}');
INSERT INTO "game" VALUES(3,1,1,0,0,3,NULL,NULL,1,0,0,NULL,NULL,'three','2026-12-25','
Ruth
Nick
Max
','{"key":"three-handed","name":"Three-handed","summary":"Each plays alone, and the bidder takes the widow.","house":{"moon":50,"scale":1},"deals":[[3,15]],"widow":3,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":1,"last_trick":1,"meld":{"run":[15,150],"royal_marriage":[4,8],"marriage":[2,4],"dix":[1,2],"pinochle":[4,30],"aces":[10,100],"kings":[8,80],"queens":[6,60],"jacks":[4,40]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,1]],"min_bid":20,"stuck_bid":19,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":50,"nine":0,"railroad":false,"hands":null,"target":100,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":1,"bid":40,"trump":"D","meld":[6,null,2],"thrown_in":true}],[2,{"bidder":0,"moon":"announced"}]]','','[]','three-handed','{"totals":[6,-40,2],"winner":null,"railroad":false,"comeback":0,"bids":[[1,40,false]],"melds":[[6],[],[2]]}');
INSERT INTO "game" VALUES(4,1,2,0,0,2,NULL,2,0,0,1,NULL,NULL,'four','2026-12-25','
Ruth
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"auction_so_far":[170,null,185]}]]','','[]','firehouse','{"totals":[0,0],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(5,1,2,0,0,2,NULL,NULL,0,1,0,NULL,NULL,'five','2026-12-25','
Ruth
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]','','[]','firehouse','{"totals":[-285,140],"winner":null,"railroad":false,"comeback":0,"bids":[[0,285,false]],"melds":[[70],[40]]}');
CREATE TABLE journal (
	game_pk INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	tap TEXT, 
	at DOUBLE NOT NULL, 
	label TEXT NOT NULL, 
	change TEXT NOT NULL, 
	parent INTEGER, 
	PRIMARY KEY (game_pk, version), 
	UNIQUE (game_pk, tap), 
	FOREIGN KEY(game_pk) REFERENCES game (pk)
);
INSERT INTO "journal" VALUES(4,2,'g482ccc2d0931c6595',1.79819470569300246236e+09,'bid 185','{"hand":1,"at":0,"old":{"auction_so_far":[170,null]},"new":{"auction_so_far":[170,null,185]}}',NULL);
INSERT INTO "journal" VALUES(5,2,NULL,1.79819470570871734619e+09,'delete','{"old":{"deleted":false},"new":{"deleted":true}}',NULL);
CREATE TABLE player (
	book_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	last_played TEXT NOT NULL, 
	PRIMARY KEY (book_id, "key"), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id)
);
INSERT INTO "player" VALUES(1,'zoë','Zoë','2026-12-25');
INSERT INTO "player" VALUES(1,'=1+1','=1+1','2026-12-25');
INSERT INTO "player" VALUES(1,'sue','Sue','2026-12-25');
INSERT INTO "player" VALUES(1,'max','Max','2026-12-25');
INSERT INTO "player" VALUES(1,'ruth','Ruth','2026-12-25');
INSERT INTO "player" VALUES(1,'nick','Nick','2026-12-25');
CREATE TABLE saved_rules (
	book_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	PRIMARY KEY (book_id, "key"), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id)
);
INSERT INTO "saved_rules" VALUES(1,'gran’s','Gran’s','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"meld":{"royal_marriage":[40,300]}},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,300],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}');
CREATE TABLE scorebook (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "scorebook" VALUES(1,'0000-0000-0000-0000-0000');
CREATE TABLE setting (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "setting" VALUES('secret','sample');
CREATE INDEX game_by_date ON game (book_id, deleted, date, pk);
CREATE INDEX game_playing ON game (book_id, playing, date, pk);
COMMIT;
