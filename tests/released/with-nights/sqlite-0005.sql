BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE entrant (
	night_pk INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	partner INTEGER NOT NULL, 
	present BOOLEAN NOT NULL, 
	PRIMARY KEY (night_pk, player_id), 
	FOREIGN KEY(night_pk) REFERENCES night (pk), 
	FOREIGN KEY(player_id) REFERENCES player (id)
);
INSERT INTO "entrant" VALUES(1,1,0,0,1);
INSERT INTO "entrant" VALUES(1,2,1,0,1);
INSERT INTO "entrant" VALUES(1,3,2,0,1);
INSERT INTO "entrant" VALUES(1,4,3,0,1);
INSERT INTO "entrant" VALUES(1,5,4,0,1);
INSERT INTO "entrant" VALUES(1,6,5,0,1);
INSERT INTO "entrant" VALUES(1,7,6,0,1);
INSERT INTO "entrant" VALUES(1,8,7,0,1);
INSERT INTO "entrant" VALUES(1,9,8,0,1);
INSERT INTO "entrant" VALUES(2,1,0,0,1);
INSERT INTO "entrant" VALUES(2,2,0,1,1);
INSERT INTO "entrant" VALUES(2,3,1,0,1);
INSERT INTO "entrant" VALUES(2,4,1,1,1);
INSERT INTO "entrant" VALUES(2,5,2,0,1);
INSERT INTO "entrant" VALUES(2,6,2,1,1);
INSERT INTO "entrant" VALUES(2,7,3,0,1);
INSERT INTO "entrant" VALUES(2,8,3,1,1);
INSERT INTO "entrant" VALUES(2,9,4,0,1);
INSERT INTO "entrant" VALUES(2,10,4,1,1);
CREATE TABLE "game" (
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
	rules TEXT NOT NULL, 
	start TEXT NOT NULL, 
	hands TEXT NOT NULL, 
	note TEXT NOT NULL, 
	redo TEXT NOT NULL, 
	rule_set TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	stopped BOOLEAN DEFAULT 0 NOT NULL, 
	awarded INTEGER, finished_on TEXT, rematch_of TEXT, evening_watch TEXT, night TEXT, 
	PRIMARY KEY (pk), 
	UNIQUE (watch), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id), 
	UNIQUE (book_id, id)
);
INSERT INTO "game" VALUES(1,1,8,0,0,5,NULL,7,0,0,0,NULL,NULL,'late','2026-11-13','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]','','[]','firehouse','[[1,2,3,4],[910,810],["hands",0],0,[[[1,2,3,4],[[0,305,true],[1,255,true],[2,265,true],[3,195,true]],[[200,40,100,20],[60,120,80,100]]]]]',0,NULL,'2026-11-20',NULL,'3241cce457ef1a624c',NULL);
INSERT INTO "game" VALUES(2,1,5,0,0,5,NULL,3,0,0,1,NULL,NULL,'in-play','2026-11-20','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":1,"bid":205}]]','','[4]','firehouse','[[1,2,5,4],[770,580],null,0,[[[1,2,3,4],[[0,305,true],[1,255,true]],[[200,40],[60,120]]],[[1,2,5,4],[[2,265,true]],[[100],[80]]]]]',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "game" VALUES(3,1,2,0,0,4,NULL,2,0,0,0,NULL,NULL,'half-corrected','2026-11-06','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[250,null]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}]]','','[]','firehouse','[[1,2,3,4],[0,0],["stopped",null],0,[]]',1,NULL,'2026-11-06',NULL,NULL,NULL);
INSERT INTO "game" VALUES(4,1,1,0,0,2,NULL,NULL,0,0,0,NULL,NULL,'nine','2026-11-06','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"seatings":[[2,2,12],[3,3,16],[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":10,"railroad":false,"hands":null,"ties_stand":false,"target":1000,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[990,800]','[[1,{"nine":0,"meld":[null,190]}]]','','[]','colliers','[[1,2],[1000,800],["target",0],0,[[[1,2],[],[[],[190]]]]]',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "game" VALUES(5,1,1,0,0,2,NULL,NULL,0,0,0,NULL,NULL,'awarded','2026-11-06','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":1,"bid":195,"trump":"S","meld":[20,100],"cards":[0,250],"no_tricks":[0]}]]','','[]','firehouse','[[1,2,3,4],[20,350],["stopped",0],0,[[[1,2,3,4],[[1,195,true]],[[20],[100]]]]]',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "game" VALUES(6,1,2,0,0,2,NULL,NULL,0,1,1,NULL,NULL,'deleted','2026-11-06','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]','Zoë’s','[]','firehouse','[[1,2,3,4],[-285,140],null,0,[[[1,2,3,4],[[0,285,false]],[[70],[40]]]]]',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "game" VALUES(7,1,2,0,4,1,NULL,2,0,0,0,NULL,NULL,'gfd9c8d5ceec5440c6','2026-11-20','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[655,-145]','[]','','[]','firehouse','[[2,8,7,9],[655,-145],["hands",0],0,[]]',0,NULL,NULL,NULL,NULL,'club');
INSERT INTO "game" VALUES(8,1,2,0,4,1,NULL,2,0,0,0,NULL,NULL,'gfed9ed291f128f03b','2026-11-20','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[690,25]','[]','','[]','firehouse','[[3,1,5,4],[690,25],["hands",0],0,[]]',0,NULL,NULL,NULL,NULL,'club');
INSERT INTO "game" VALUES(9,1,5,0,0,5,NULL,5,0,0,0,NULL,NULL,'g8b654cd9290851438','2026-11-20','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]','','[]','firehouse','[[3,6,4,7],[910,810],["hands",0],0,[[[3,6,4,7],[[0,305,true],[1,255,true],[2,265,true],[3,195,true]],[[200,40,100,20],[60,120,80,100]]]]]',0,NULL,NULL,NULL,NULL,'club');
INSERT INTO "game" VALUES(10,1,2,0,0,2,NULL,2,0,0,1,NULL,NULL,'g193ada309a046c041','2026-11-20','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]','','[]','firehouse','[[8,9,5,1],[-285,140],null,0,[[[8,9,5,1],[[0,285,false]],[[70],[40]]]]]',0,NULL,NULL,NULL,NULL,'club');
INSERT INTO "game" VALUES(11,1,1,0,0,1,NULL,NULL,0,0,1,NULL,NULL,'g9ad16fe0a54d9a1ba','2026-11-27','{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":null,"nine":0,"railroad":false,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[]','','[]','double-deck','[[3,7,4,8],[0,0],null,0,[]]',0,NULL,NULL,NULL,NULL,'pairs');
INSERT INTO "game" VALUES(12,1,1,0,0,1,NULL,NULL,0,0,1,NULL,NULL,'g705e9024f3a090f38','2026-11-27','{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":null,"nine":0,"railroad":false,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','[]','[]','','[]','double-deck','[[1,5,2,6],[0,0],null,0,[]]',0,NULL,NULL,NULL,NULL,'pairs');
CREATE TABLE "journal" (
	game_pk INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	tap TEXT, 
	at DOUBLE NOT NULL, 
	act TEXT NOT NULL, 
	change TEXT NOT NULL, 
	parent INTEGER, 
	PRIMARY KEY (game_pk, version), 
	UNIQUE (game_pk, tap), 
	FOREIGN KEY(game_pk) REFERENCES game (pk)
);
INSERT INTO "journal" VALUES(1,2,'g47bcba6149f4820a4',1.79860431510434913638e+09,'["answered",3,"bidder","3"]','{"hands":[[4,3,null,{"bidder":3}]]}',NULL);
INSERT INTO "journal" VALUES(1,3,'g3b94e636a4cbe041f',1.79860431514601230625e+09,'["answered",3,"bid","195"]','{"hands":[[4,3,{"bidder":3},{"bidder":3,"bid":195}]]}',2);
INSERT INTO "journal" VALUES(1,4,'g6b258cf5704796659',1.79860431518075323097e+09,'["answered",3,"trump","D"]','{"hands":[[4,3,{"bidder":3,"bid":195},{"bidder":3,"bid":195,"trump":"D"}]]}',3);
INSERT INTO "journal" VALUES(1,5,'gdae41d0248f22285e',1.79860431521024727819e+09,'["answered",3,"meld.1","100"]','{"hands":[[4,3,{"bidder":3,"bid":195,"trump":"D"},{"bidder":3,"bid":195,"trump":"D","meld":[null,100]}]]}',4);
INSERT INTO "journal" VALUES(1,6,'gf445fc5acafef00f3',1.79860431523946595186e+09,'["answered",3,"meld.0","20"]','{"hands":[[4,3,{"bidder":3,"bid":195,"trump":"D","meld":[null,100]},{"bidder":3,"bid":195,"trump":"D","meld":[20,100]}]]}',5);
INSERT INTO "journal" VALUES(1,7,'gf977fffdfdefd7ee6',1.79860431530449867251e+09,'["answered",3,"cards.1","130"]','{"hands":[[4,3,{"bidder":3,"bid":195,"trump":"D","meld":[20,100]},{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]}',6);
INSERT INTO "journal" VALUES(2,2,'g9c3406da79635d1d3',1.7986043155027620792e+09,'["answered",3,"bidder","1"]','{"hands":[[4,3,null,{"bidder":1}]]}',NULL);
INSERT INTO "journal" VALUES(2,3,'gae14b7d1f92e473a3',1.79860431554375767705e+09,'["answered",3,"bid","205"]','{"hands":[[4,3,{"bidder":1},{"bidder":1,"bid":205}]]}',2);
INSERT INTO "journal" VALUES(2,4,'g4b813870bc368fbac',1.79860431556189322467e+09,'["answered",3,"trump","H"]','{"hands":[[4,3,{"bidder":1,"bid":205},{"bidder":1,"bid":205,"trump":"H"}]]}',3);
INSERT INTO "journal" VALUES(2,5,'g9bdecf3432e9d24fe',1.79860431560131788257e+09,'null','null',4);
INSERT INTO "journal" VALUES(3,2,'g44570686c2240a932',1.79860431564291286471e+09,'["answered",0,"cards.0","250"]','{"hands":[[1,0,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]},{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[250,null]}]]}',NULL);
INSERT INTO "journal" VALUES(7,2,NULL,1.79860431583981275564e+09,'["amended","carried_over"]','{"hands":[],"old":{"start":"[]","start_hands":0},"new":{"start":"[655,-145]","start_hands":4}}',NULL);
INSERT INTO "journal" VALUES(8,2,NULL,1.79860431584859085081e+09,'["amended","carried_over"]','{"hands":[],"old":{"start":"[]","start_hands":0},"new":{"start":"[690,25]","start_hands":4}}',NULL);
INSERT INTO "journal" VALUES(9,2,NULL,1.79860431586172294618e+09,'["put",1]','{"hands":[[1,0,null,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}]]}',NULL);
INSERT INTO "journal" VALUES(9,3,NULL,1.79860431586661553382e+09,'["put",2]','{"hands":[[2,1,null,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}]]}',2);
INSERT INTO "journal" VALUES(9,4,NULL,1.79860431587122893332e+09,'["put",3]','{"hands":[[3,2,null,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}]]}',3);
INSERT INTO "journal" VALUES(9,5,NULL,1.79860431587721610068e+09,'["put",4]','{"hands":[[4,3,null,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]}',4);
INSERT INTO "journal" VALUES(10,2,NULL,1.79860431588208103184e+09,'["put",1]','{"hands":[[1,0,null,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]}',NULL);
CREATE TABLE night (
	pk INTEGER NOT NULL, 
	book_id INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	date TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	rank_by TEXT NOT NULL, 
	rounds TEXT NOT NULL, 
	players_link TEXT, 
	board_link TEXT, 
	PRIMARY KEY (pk), 
	UNIQUE (book_id, id), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id), 
	UNIQUE (players_link), 
	UNIQUE (board_link)
);
INSERT INTO "night" VALUES(1,1,'club',6,'Club','2026-11-20','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','wins','[[{"gfd9c8d5ceec5440c6":[2,8,7,9],"gfed9ed291f128f03b":[3,1,5,4]},[6]],[{"g8b654cd9290851438":[3,6,4,7],"g193ada309a046c041":[8,9,5,1]},[2]]]','5d8fd76eebf51ff2fa','5e905717f42a5f3557');
INSERT INTO "night" VALUES(2,1,'pairs',2,'','2026-11-27','{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":null,"nine":0,"railroad":false,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}','points','[[{"g9ad16fe0a54d9a1ba":[3,7,4,8],"g705e9024f3a090f38":[1,5,2,6]},[9,10]]]',NULL,NULL);
CREATE TABLE player (
	id INTEGER NOT NULL, 
	book_id INTEGER NOT NULL, 
	"key" TEXT, 
	name TEXT NOT NULL, 
	last_played TEXT NOT NULL, 
	merged_into INTEGER, 
	PRIMARY KEY (id), 
	UNIQUE (book_id, "key"), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id), 
	FOREIGN KEY(merged_into) REFERENCES player (id)
);
INSERT INTO "player" VALUES(1,1,'ruth','Ruth','2026-11-27',NULL);
INSERT INTO "player" VALUES(2,1,'nick','Nick','2026-11-27',NULL);
INSERT INTO "player" VALUES(3,1,'max','Max','2026-11-27',NULL);
INSERT INTO "player" VALUES(4,1,'sue','Sue','2026-11-27',NULL);
INSERT INTO "player" VALUES(5,1,'pat','Pat','2026-11-27',NULL);
INSERT INTO "player" VALUES(6,1,'alma','Alma','2026-11-27',NULL);
INSERT INTO "player" VALUES(7,1,'otto','Otto','2026-11-27',NULL);
INSERT INTO "player" VALUES(8,1,'june','June','2026-11-27',NULL);
INSERT INTO "player" VALUES(9,1,'walt','Walt','2026-11-27',NULL);
INSERT INTO "player" VALUES(10,1,'bartholomew','Bartholomew','2026-11-27',NULL);
CREATE TABLE saved_rules (
	book_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	PRIMARY KEY (book_id, "key"), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id)
);
INSERT INTO "saved_rules" VALUES(1,'ours','Ours','{"key":"partnership","name":"Partnership auction","summary":"The common single-deck game for two pairs.","house":{"moon":500},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,10]],"min_bid":250,"stuck_bid":250,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":500,"nine":0,"railroad":false,"hands":null,"ties_stand":false,"target":1500,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}');
CREATE TABLE scorebook (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, name TEXT DEFAULT 'Our scorebook' NOT NULL, utc_offset INTEGER, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "scorebook" VALUES(1,'1197-1467-5762-0419-2310','Friday club',NULL);
CREATE TABLE seat (
	game_pk INTEGER NOT NULL, 
	from_hand INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	PRIMARY KEY (game_pk, from_hand, seat), 
	FOREIGN KEY(game_pk) REFERENCES game (pk), 
	FOREIGN KEY(player_id) REFERENCES player (id)
);
INSERT INTO "seat" VALUES(1,0,0,1);
INSERT INTO "seat" VALUES(1,0,1,2);
INSERT INTO "seat" VALUES(1,0,2,3);
INSERT INTO "seat" VALUES(1,0,3,4);
INSERT INTO "seat" VALUES(2,0,0,1);
INSERT INTO "seat" VALUES(2,0,1,2);
INSERT INTO "seat" VALUES(2,0,2,3);
INSERT INTO "seat" VALUES(2,0,3,4);
INSERT INTO "seat" VALUES(2,3,2,5);
INSERT INTO "seat" VALUES(3,0,0,1);
INSERT INTO "seat" VALUES(3,0,1,2);
INSERT INTO "seat" VALUES(3,0,2,3);
INSERT INTO "seat" VALUES(3,0,3,4);
INSERT INTO "seat" VALUES(4,0,0,1);
INSERT INTO "seat" VALUES(4,0,1,2);
INSERT INTO "seat" VALUES(5,0,0,1);
INSERT INTO "seat" VALUES(5,0,1,2);
INSERT INTO "seat" VALUES(5,0,2,3);
INSERT INTO "seat" VALUES(5,0,3,4);
INSERT INTO "seat" VALUES(6,0,0,1);
INSERT INTO "seat" VALUES(6,0,1,2);
INSERT INTO "seat" VALUES(6,0,2,3);
INSERT INTO "seat" VALUES(6,0,3,4);
INSERT INTO "seat" VALUES(7,0,0,2);
INSERT INTO "seat" VALUES(7,0,1,8);
INSERT INTO "seat" VALUES(7,0,2,7);
INSERT INTO "seat" VALUES(7,0,3,9);
INSERT INTO "seat" VALUES(8,0,0,3);
INSERT INTO "seat" VALUES(8,0,1,1);
INSERT INTO "seat" VALUES(8,0,2,5);
INSERT INTO "seat" VALUES(8,0,3,4);
INSERT INTO "seat" VALUES(9,0,0,3);
INSERT INTO "seat" VALUES(9,0,1,6);
INSERT INTO "seat" VALUES(9,0,2,4);
INSERT INTO "seat" VALUES(9,0,3,7);
INSERT INTO "seat" VALUES(10,0,0,8);
INSERT INTO "seat" VALUES(10,0,1,9);
INSERT INTO "seat" VALUES(10,0,2,5);
INSERT INTO "seat" VALUES(10,0,3,1);
INSERT INTO "seat" VALUES(11,0,0,3);
INSERT INTO "seat" VALUES(11,0,1,7);
INSERT INTO "seat" VALUES(11,0,2,4);
INSERT INTO "seat" VALUES(11,0,3,8);
INSERT INTO "seat" VALUES(12,0,0,1);
INSERT INTO "seat" VALUES(12,0,1,5);
INSERT INTO "seat" VALUES(12,0,2,2);
INSERT INTO "seat" VALUES(12,0,3,6);
CREATE TABLE setting (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "setting" VALUES('secret','457c769f39d8644199c0e5bdbcfbc85b37ce91cbde1fc1b0ea6b44f130436dd7');
CREATE INDEX seat_by_player ON seat (player_id, game_pk);
CREATE INDEX game_playing ON game (book_id, playing, date, pk);
CREATE INDEX game_by_date ON game (book_id, deleted, date, pk);
CREATE INDEX game_by_finish ON game (book_id, finished_on);
CREATE UNIQUE INDEX game_by_evening_watch ON game (evening_watch);
CREATE INDEX entrant_by_player ON entrant (player_id);
CREATE INDEX game_by_night ON game (book_id, night);
COMMIT;
PRAGMA user_version=36;
