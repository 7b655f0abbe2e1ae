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
INSERT INTO "game" VALUES(1,2,1,0,0,5,NULL,NULL,0,0,0,NULL,NULL,'kept','2026-01-02','
ruth
Ada
Bert
Cora
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]','','[]','firehouse','{"totals":[910,810],"winner":0,"railroad":false,"comeback":0,"bids":[[0,305,true],[1,255,true],[2,265,true],[3,195,true]],"melds":[[200,40,100,20],[60,120,80,100]]}');
INSERT INTO "game" VALUES(2,1,1,0,0,4,NULL,NULL,0,0,0,NULL,NULL,'g0078dc934ac1eb00f','1987-12-25','
Zoë
O’Brien
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100],"note":"Pie"}],[2,{"passed":true}],[3,{"bidder":3,"bid":195,"trump":"S","meld":[20,100],"cards":[0,250],"no_tricks":[0]}]]','','[]','firehouse','{"totals":[-265,490],"winner":1,"railroad":true,"comeback":0,"bids":[[0,285,false],[3,195,true]],"melds":[[70,20],[40,100]]}');
INSERT INTO "game" VALUES(3,1,1,0,4,1,NULL,NULL,0,0,0,NULL,NULL,'g984282989c41fa11f','1987-12-26','
Zoë
O’Brien
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[910,810]','[]','','[]','firehouse','{"totals":[910,810],"winner":0,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(4,1,1,0,4,1,NULL,NULL,0,0,0,NULL,NULL,'gf1678c8ddb13aa388','1987-12-26','
Zoë
O’Brien
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[910,810]','[]','','[]','firehouse','{"totals":[910,810],"winner":0,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(5,1,1,0,4,1,NULL,NULL,0,0,1,NULL,NULL,'gd9bbe7f2700cde202','1987-12-27','
Zoë
O’Brien
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[800,800]','[]','','[]','firehouse','{"totals":[800,800],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(6,1,1,0,0,1,NULL,NULL,0,0,1,NULL,NULL,'g99666f47e88321f45','1987-12-28','
Zoë
O’Brien
Max
Sue
','{"key":"partnership","name":"Partnership auction","summary":"The common single-deck game for two pairs.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,10]],"min_bid":250,"stuck_bid":250,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":null,"nine":0,"railroad":false,"hands":null,"target":1500,"both_out":"bidder","bidder_must_go_out":false}','[1040,810]','[]','','[]','partnership','{"totals":[1040,810],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(7,1,1,0,0,2,NULL,NULL,0,0,1,NULL,NULL,'g8685e9e5027de098f','1987-12-29','
Zoë
O’Brien
Max
Sue
','{"key":"partnership","name":"Partnership auction","summary":"The common single-deck game for two pairs.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,10]],"min_bid":250,"stuck_bid":250,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":null,"nine":0,"railroad":false,"hands":null,"target":1500,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":250,"trump":"H","meld":[100,60],"cards":[150,100]}]]','','[]','partnership','{"totals":[250,160],"winner":null,"railroad":false,"comeback":0,"bids":[[0,250,true]],"melds":[[100],[60]]}');
INSERT INTO "game" VALUES(8,1,14,0,0,3,NULL,14,0,0,1,NULL,NULL,'tapped-0','2026-02-01','
Nick
Zoë
Ruth
100%
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"three_aces_bid":true},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":true,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":165,"trump":"H","meld":[0,190],"cards":[115,135]}],[2,{"auction_so_far":[null,null,155],"trump":"H","meld":[null,0]}]]','','[]','firehouse','{"totals":[-165,325],"winner":null,"railroad":false,"comeback":0,"bids":[[0,165,false]],"melds":[[0],[190]]}');
INSERT INTO "game" VALUES(9,1,9,0,0,5,NULL,9,0,0,0,NULL,NULL,'tapped-1','2026-02-02','
100%
Nick
','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{"target":500},"deals":[[2,12],[3,16],[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":10,"railroad":false,"hands":null,"target":500,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"trump":"D","meld":[0,0],"cards":[250,0]}],[2,{"trump":"H","meld":[0,0],"cards":[0,250]}],[3,{"trump":"C","meld":[0,0],"cards":[50,200]}],[4,{"trump":"C","meld":[0,0],"cards":[250,0]}]]','','[]','colliers','{"totals":[550,450],"winner":0,"railroad":false,"comeback":150,"bids":[],"melds":[[0,0,0,0],[0,0,0,0]]}');
INSERT INTO "game" VALUES(10,1,11,0,0,3,NULL,11,0,0,1,NULL,NULL,'tapped-2','2026-02-03','
100%
Ruth
=1+1
','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"deals":[[2,12],[3,16],[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":10,"railroad":false,"hands":null,"target":1000,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"trump":"S","meld":[40,330,120],"cards":[155,65,30]}],[2,{"trump":"D","nine":0,"meld":[30,410,null]}]]','','[]','colliers','{"totals":[195,395,150],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[40],[330],[120]]}');
INSERT INTO "game" VALUES(11,1,13,0,0,3,NULL,13,0,0,0,NULL,NULL,'tapped-3','2026-02-04','
Al & Jo
Ruth
=1+1
Nick
','{"key":"partnership","name":"Partnership auction","summary":"The common single-deck game for two pairs.","house":{"moon":500,"hands":2},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,10]],"min_bid":250,"stuck_bid":250,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":500,"nine":0,"railroad":false,"hands":2,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":450,"trump":"D","meld":[0,20],"cards":[80,170]}],[2,{"bidder":3,"bid":250,"trump":"D","meld":[0,240],"cards":[80,170]}]]','','[]','partnership','{"totals":[-370,600],"winner":1,"railroad":false,"comeback":0,"bids":[[0,450,false],[3,250,true]],"melds":[[0,0],[20,240]]}');
INSERT INTO "game" VALUES(12,1,10,0,0,3,NULL,10,0,0,1,NULL,NULL,'tapped-4','2026-02-05','
=1+1
100%
Al & Jo
Ruth
','{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{},"deals":[[4,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":null,"nine":0,"railroad":false,"hands":null,"target":500,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":50,"trump":"D","meld":[98,22],"cards":[45,5]}],[2,{"bidder":1,"bid":50,"trump":"D"}]]','','[]','double-deck','{"totals":[143,0],"winner":null,"railroad":false,"comeback":0,"bids":[[0,50,true]],"melds":[[98],[22]]}');
INSERT INTO "game" VALUES(13,1,14,0,0,3,NULL,14,0,0,1,NULL,NULL,'tapped-5','2026-02-06','
Ruth
100%
Al & Jo
','{"key":"three-handed","name":"Three-handed","summary":"Each plays alone, and the bidder takes the widow.","house":{"scale":1},"deals":[[3,15]],"widow":3,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":1,"last_trick":1,"meld":{"run":[15,150],"royal_marriage":[4,8],"marriage":[2,4],"dix":[1,2],"pinochle":[4,30],"aces":[10,100],"kings":[8,80],"queens":[6,60],"jacks":[4,40]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,1]],"min_bid":20,"stuck_bid":19,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":null,"nine":0,"railroad":false,"hands":null,"target":100,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":54,"trump":"S","meld":[23,40,39],"player_meld":[null,40,null],"thrown_in":true}],[2,{"bidder":0,"bid":20,"trump":"S","meld":[40,14,28]}]]','','[]','three-handed','{"totals":[-54,40,39],"winner":null,"railroad":false,"comeback":0,"bids":[[0,54,false]],"melds":[[23],[40],[39]]}');
INSERT INTO "game" VALUES(14,1,7,0,0,5,NULL,4,0,0,1,NULL,'90f5c9bb8055866236','kept','2026-03-01','
Ruth
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[140,60],"cards":[150,100]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":0}]]','Snowed in','[5]','firehouse','{"totals":[-35,320],"winner":null,"railroad":false,"comeback":0,"bids":[[0,305,false],[2,265,true]],"melds":[[140,100],[60,80]]}');
INSERT INTO "game" VALUES(15,1,3,1,0,5,6,3,0,0,1,'gb0a1439c859a00777',NULL,'raised','2026-03-03','
Ruth
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]','Two more','[]','firehouse','{"totals":[910,810],"winner":null,"railroad":false,"comeback":0,"bids":[[0,305,true],[1,255,true],[2,265,true],[3,195,true]],"melds":[[200,40,100,20],[60,120,80,100]]}');
INSERT INTO "game" VALUES(16,1,1,0,0,1,NULL,NULL,0,0,1,NULL,NULL,'gb0a1439c859a00777','2026-03-02','
Ruth
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[]','','[]','firehouse','{"totals":[0,0],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(17,1,3,0,0,2,NULL,3,0,0,1,NULL,NULL,'replaced','2026-03-04','
Ruth
Nick
Max
Walt
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]','','[]','firehouse','{"totals":[-285,140],"winner":null,"railroad":false,"comeback":0,"bids":[[0,285,false]],"melds":[[70],[40]]}');
INSERT INTO "game" VALUES(18,1,3,0,2,2,NULL,NULL,0,0,0,NULL,NULL,'patty','2026-03-05','
Patricia
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[900,0]','[[1,{"bidder":1,"bid":195,"trump":"S","meld":[20,100],"cards":[0,250],"no_tricks":[0]}]]','','[]','firehouse','{"totals":[920,350],"winner":1,"railroad":true,"comeback":900,"bids":[[1,195,true]],"melds":[[20],[100]]}');
INSERT INTO "game" VALUES(19,1,2,0,0,1,NULL,NULL,0,0,1,NULL,NULL,'pat','2026-03-05','
Patricia
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[]','','[]','firehouse','{"totals":[0,0],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
INSERT INTO "game" VALUES(20,1,2,0,0,2,NULL,2,1,0,0,NULL,NULL,'aside','2026-03-06','
Patty
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]','','[]','firehouse','{"totals":[-285,140],"winner":null,"railroad":false,"comeback":0,"bids":[[0,285,false]],"melds":[[70],[40]]}');
INSERT INTO "game" VALUES(21,1,3,0,0,2,NULL,2,0,1,0,NULL,NULL,'deleted','2026-03-07','
Ruth
June
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100],"note":"Renege"}]]','','[]','firehouse','{"totals":[-285,140],"winner":null,"railroad":false,"comeback":0,"bids":[[0,285,false]],"melds":[[70],[40]]}');
INSERT INTO "game" VALUES(22,1,1,0,0,2,NULL,NULL,0,0,0,NULL,NULL,'call-ignored','2026-03-08','
Ruth
Nick
','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"deals":[[2,12],[3,16],[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":10,"railroad":false,"hands":null,"target":1000,"both_out":"bidder","bidder_must_go_out":false}','[950,900]','[[1,{"trump":"S","meld":[60,20],"cards":[50,200],"called":1}]]','','[]','colliers','{"totals":[1010,920],"winner":0,"railroad":false,"comeback":0,"bids":[],"melds":[[60],[20]]}');
INSERT INTO "game" VALUES(23,1,1,0,0,2,NULL,NULL,0,0,0,NULL,NULL,'no-call','2026-03-08','
Ruth
Nick
','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"deals":[[2,12],[3,16],[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":10,"railroad":false,"hands":null,"target":1000,"both_out":"bidder","bidder_must_go_out":false}','[950,900]','[[1,{"trump":"S","meld":[60,20],"cards":[50,200]}]]','','[]','colliers','{"totals":[1010,920],"winner":0,"railroad":false,"comeback":0,"bids":[],"melds":[[60],[20]]}');
INSERT INTO "game" VALUES(24,1,1,0,0,2,NULL,NULL,0,0,0,NULL,NULL,'no-call-adjusted','2026-03-08','
Ruth
Nick
','{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"deals":[[2,12],[3,16],[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":10,"railroad":false,"hands":null,"target":1000,"both_out":"bidder","bidder_must_go_out":false}','[950,900]','[[1,{"trump":"S","meld":[60,20],"cards":[50,200],"adjust":[-100,0]}]]','','[]','colliers','{"totals":[1010,920],"winner":0,"railroad":false,"comeback":0,"bids":[],"melds":[[60],[20]]}');
INSERT INTO "game" VALUES(25,1,1,0,0,2,NULL,NULL,0,0,1,NULL,NULL,'bidding','2026-03-09','
Ruth
Nick
Max
Sue
','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":4,"target":null,"both_out":"bidder","bidder_must_go_out":false}','[]','[[1,{"auction_so_far":[170,null]}]]','','[]','firehouse','{"totals":[0,0],"winner":null,"railroad":false,"comeback":0,"bids":[],"melds":[[],[]]}');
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
INSERT INTO "journal" VALUES(8,2,'gfc85bc4d12192511e',1.79820909416217803952e+09,'bidder Nick','{"hand":1,"at":0,"old":null,"new":{"bidder":0}}',NULL);
INSERT INTO "journal" VALUES(8,3,'gb8691b37bff8fddd0',1.79820909416894936564e+09,'bid 165','{"hand":1,"at":0,"old":{"bidder":0},"new":{"bidder":0,"bid":165}}',2);
INSERT INTO "journal" VALUES(8,4,'g6af540284a8a2b620',1.79820909417270159724e+09,'hearts','{"hand":1,"at":0,"old":{"bidder":0,"bid":165},"new":{"bidder":0,"bid":165,"trump":"H"}}',3);
INSERT INTO "journal" VALUES(8,5,'gdd38c2c7f1ab5b024',1.79820909417469191552e+09,'meld 0','{"hand":1,"at":0,"old":{"bidder":0,"bid":165,"trump":"H"},"new":{"bidder":0,"bid":165,"trump":"H","meld":[0,null]}}',4);
INSERT INTO "journal" VALUES(8,6,'gbc4fa862013a7c7bd',1.7982090941781215667e+09,'meld 190','{"hand":1,"at":0,"old":{"bidder":0,"bid":165,"trump":"H","meld":[0,null]},"new":{"bidder":0,"bid":165,"trump":"H","meld":[0,190]}}',5);
INSERT INTO "journal" VALUES(8,7,'gcb56714e8e35996fa',1.79820909418037843709e+09,'cards 115','{"hand":1,"at":0,"old":{"bidder":0,"bid":165,"trump":"H","meld":[0,190]},"new":{"bidder":0,"bid":165,"trump":"H","meld":[0,190],"cards":[115,135]}}',6);
INSERT INTO "journal" VALUES(8,8,'gef40033490ef08c80',1.79820909418208241467e+09,'bidder 100%','{"hand":2,"at":1,"old":null,"new":{"bidder":3}}',7);
INSERT INTO "journal" VALUES(8,9,'g3b73072df04c7474d',1.7982090941840076447e+09,'bid 280','{"hand":2,"at":1,"old":{"bidder":3},"new":{"bidder":3,"bid":280}}',8);
INSERT INTO "journal" VALUES(8,10,'g873a7c383d0d97c47',1.79820909418544936176e+09,'hearts','{"hand":2,"at":1,"old":{"bidder":3,"bid":280},"new":{"bidder":3,"bid":280,"trump":"H"}}',9);
INSERT INTO "journal" VALUES(8,11,'gb8ae4b4063d579ad6',1.79820909418733882898e+09,'meld 0','{"hand":2,"at":1,"old":{"bidder":3,"bid":280,"trump":"H"},"new":{"bidder":3,"bid":280,"trump":"H","meld":[null,0]}}',10);
INSERT INTO "journal" VALUES(8,12,'g076f18628673cf7c5',1.79820909418852019311e+09,'pass','{"hand":2,"at":1,"old":{"bidder":3,"bid":280,"trump":"H","meld":[null,0]},"new":{"auction_so_far":[null],"trump":"H","meld":[null,0]}}',11);
INSERT INTO "journal" VALUES(8,13,'g2455027b960602ef8',1.7982090941898252964e+09,'pass','{"hand":2,"at":1,"old":{"auction_so_far":[null],"trump":"H","meld":[null,0]},"new":{"auction_so_far":[null,null],"trump":"H","meld":[null,0]}}',12);
INSERT INTO "journal" VALUES(8,14,'g8ddbb49562eebdcbf',1.79820909419152903554e+09,'bid 155','{"hand":2,"at":1,"old":{"auction_so_far":[null,null],"trump":"H","meld":[null,0]},"new":{"auction_so_far":[null,null,155],"trump":"H","meld":[null,0]}}',13);
INSERT INTO "journal" VALUES(9,2,'gde057b99c46a604a8',1.7982090941948745251e+09,'diamonds','{"hand":1,"at":0,"old":null,"new":{"trump":"D"}}',NULL);
INSERT INTO "journal" VALUES(9,3,'gac7624b8c9ea315c3',1.79820909419746136669e+09,'cards 250','{"hand":1,"at":0,"old":{"trump":"D"},"new":{"trump":"D","meld":[0,0],"cards":[250,0]}}',2);
INSERT INTO "journal" VALUES(9,4,'g315aa5b61ec76c3c3',1798209094.19891,'hearts','{"hand":2,"at":1,"old":null,"new":{"trump":"H"}}',3);
INSERT INTO "journal" VALUES(9,5,'gc1f7b966c6bd7794e',1.79820909420042610166e+09,'cards 0','{"hand":2,"at":1,"old":{"trump":"H"},"new":{"trump":"H","meld":[0,0],"cards":[0,250]}}',4);
INSERT INTO "journal" VALUES(9,6,'g1948dab79b1e984a5',1.79820909420176386827e+09,'clubs','{"hand":3,"at":2,"old":null,"new":{"trump":"C"}}',5);
INSERT INTO "journal" VALUES(9,7,'g42b7d6e3994758a3e',1.79820909420359086993e+09,'cards 50','{"hand":3,"at":2,"old":{"trump":"C"},"new":{"trump":"C","meld":[0,0],"cards":[50,200]}}',6);
INSERT INTO "journal" VALUES(9,8,'g6d2b32889d0f5040b',1.79820909420489454273e+09,'clubs','{"hand":4,"at":3,"old":null,"new":{"trump":"C"}}',7);
INSERT INTO "journal" VALUES(9,9,'g34339bd769d68c9e5',1.79820909420687437057e+09,'cards 250','{"hand":4,"at":3,"old":{"trump":"C"},"new":{"trump":"C","meld":[0,0],"cards":[250,0]}}',8);
INSERT INTO "journal" VALUES(10,2,'g122e1c2182d55cbe8',1.7982090942108778953e+09,'spades','{"hand":1,"at":0,"old":null,"new":{"trump":"S"}}',NULL);
INSERT INTO "journal" VALUES(10,3,'g2339f4abba2306751',1.79820909421249675746e+09,'meld +40','{"hand":1,"at":0,"old":{"trump":"S"},"new":{"trump":"S","meld":[40,null,null]}}',2);
INSERT INTO "journal" VALUES(10,4,'g55e957bcc6bdf9bda',1.79820909421399569515e+09,'meld 330','{"hand":1,"at":0,"old":{"trump":"S","meld":[40,null,null]},"new":{"trump":"S","meld":[40,330,null]}}',3);
INSERT INTO "journal" VALUES(10,5,'g25f0697444c85fe1f',1.79820909421550750731e+09,'meld 120','{"hand":1,"at":0,"old":{"trump":"S","meld":[40,330,null]},"new":{"trump":"S","meld":[40,330,120]}}',4);
INSERT INTO "journal" VALUES(10,6,'g4d37e5487d7460aff',1.79820909421677541735e+09,'cards 155','{"hand":1,"at":0,"old":{"trump":"S","meld":[40,330,120]},"new":{"trump":"S","meld":[40,330,120],"cards":[155,null,null]}}',5);
INSERT INTO "journal" VALUES(10,7,'g11f984e8561107730',1.79820909421812772754e+09,'cards 65','{"hand":1,"at":0,"old":{"trump":"S","meld":[40,330,120],"cards":[155,null,null]},"new":{"trump":"S","meld":[40,330,120],"cards":[155,65,30]}}',6);
INSERT INTO "journal" VALUES(10,8,'gd72f42461bd21f0ac',1.79820909421952557566e+09,'diamonds','{"hand":2,"at":1,"old":null,"new":{"trump":"D"}}',7);
INSERT INTO "journal" VALUES(10,9,'g295dd92a4bb1e6c53',1.79820909422062683103e+09,'nine for 100%','{"hand":2,"at":1,"old":{"trump":"D"},"new":{"trump":"D","nine":0}}',8);
INSERT INTO "journal" VALUES(10,10,'ge1012ccfb62647633',1.79820909422184824948e+09,'meld 30','{"hand":2,"at":1,"old":{"trump":"D","nine":0},"new":{"trump":"D","nine":0,"meld":[30,null,null]}}',9);
INSERT INTO "journal" VALUES(10,11,'g36723e5e8896682cf',1.79820909422381949426e+09,'meld 410','{"hand":2,"at":1,"old":{"trump":"D","nine":0,"meld":[30,null,null]},"new":{"trump":"D","nine":0,"meld":[30,410,null]}}',10);
INSERT INTO "journal" VALUES(11,2,'g141f5f52687f9217d',1.79820909422756433485e+09,'bidder Al & Jo','{"hand":1,"at":0,"old":null,"new":{"bidder":0}}',NULL);
INSERT INTO "journal" VALUES(11,3,'g039c058efbb0bb814',1.79820909422899246213e+09,'bid 450','{"hand":1,"at":0,"old":{"bidder":0},"new":{"bidder":0,"bid":450}}',2);
INSERT INTO "journal" VALUES(11,4,'g6fe3a067ca30aea02',1.79820909423010492325e+09,'diamonds','{"hand":1,"at":0,"old":{"bidder":0,"bid":450},"new":{"bidder":0,"bid":450,"trump":"D"}}',3);
INSERT INTO "journal" VALUES(11,5,'g47e0afc5e530f0a2a',1.7982090942318174839e+09,'meld 0','{"hand":1,"at":0,"old":{"bidder":0,"bid":450,"trump":"D"},"new":{"bidder":0,"bid":450,"trump":"D","meld":[0,null]}}',4);
INSERT INTO "journal" VALUES(11,6,'g863ed740dbe0c5490',1.79820909423287749288e+09,'meld 20','{"hand":1,"at":0,"old":{"bidder":0,"bid":450,"trump":"D","meld":[0,null]},"new":{"bidder":0,"bid":450,"trump":"D","meld":[0,20]}}',5);
INSERT INTO "journal" VALUES(11,7,'g23cf92d6abbedd6a6',1.79820909423410701748e+09,'cards 80','{"hand":1,"at":0,"old":{"bidder":0,"bid":450,"trump":"D","meld":[0,20]},"new":{"bidder":0,"bid":450,"trump":"D","meld":[0,20],"cards":[80,170]}}',6);
INSERT INTO "journal" VALUES(11,8,'g3240817f407fb4133',1.79820909423518776899e+09,'bidder Nick','{"hand":2,"at":1,"old":null,"new":{"bidder":3}}',7);
INSERT INTO "journal" VALUES(11,9,'gad08fa9c5242d3557',1.79820909423641109468e+09,'bid 250','{"hand":2,"at":1,"old":{"bidder":3},"new":{"bidder":3,"bid":250}}',8);
INSERT INTO "journal" VALUES(11,10,'g0772f4dd30a725674',1.79820909423948431015e+09,'diamonds','{"hand":2,"at":1,"old":{"bidder":3,"bid":250},"new":{"bidder":3,"bid":250,"trump":"D"}}',9);
INSERT INTO "journal" VALUES(11,11,'g6db2c1c6c8bffcdd2',1.79820909424107289314e+09,'meld 240','{"hand":2,"at":1,"old":{"bidder":3,"bid":250,"trump":"D"},"new":{"bidder":3,"bid":250,"trump":"D","meld":[null,240]}}',10);
INSERT INTO "journal" VALUES(11,12,'g06e2a18035fd30e8d',1.79820909424222517012e+09,'meld 0','{"hand":2,"at":1,"old":{"bidder":3,"bid":250,"trump":"D","meld":[null,240]},"new":{"bidder":3,"bid":250,"trump":"D","meld":[0,240]}}',11);
INSERT INTO "journal" VALUES(11,13,'gc9eb58673d18686eb',1.79820909424350738525e+09,'cards 170','{"hand":2,"at":1,"old":{"bidder":3,"bid":250,"trump":"D","meld":[0,240]},"new":{"bidder":3,"bid":250,"trump":"D","meld":[0,240],"cards":[80,170]}}',12);
INSERT INTO "journal" VALUES(12,2,'g0c638c8a4cfeb5302',1.79820909424762344361e+09,'bidder =1+1','{"hand":1,"at":0,"old":null,"new":{"bidder":0}}',NULL);
INSERT INTO "journal" VALUES(12,3,'g32ca5925f2e3c27fe',1.79820909424932050702e+09,'bid 50','{"hand":1,"at":0,"old":{"bidder":0},"new":{"bidder":0,"bid":50}}',2);
INSERT INTO "journal" VALUES(12,4,'gbd08fd982284f65c1',1.79820909425080823892e+09,'diamonds','{"hand":1,"at":0,"old":{"bidder":0,"bid":50},"new":{"bidder":0,"bid":50,"trump":"D"}}',3);
INSERT INTO "journal" VALUES(12,5,'g5e98f31e273e9b0a0',1.79820909425349736215e+09,'meld 58','{"hand":1,"at":0,"old":{"bidder":0,"bid":50,"trump":"D"},"new":{"bidder":0,"bid":50,"trump":"D","meld":[58,null]}}',4);
INSERT INTO "journal" VALUES(12,6,'g27d03b696fa88a5fe',1.79820909425494432449e+09,'meld +40','{"hand":1,"at":0,"old":{"bidder":0,"bid":50,"trump":"D","meld":[58,null]},"new":{"bidder":0,"bid":50,"trump":"D","meld":[98,null]}}',5);
INSERT INTO "journal" VALUES(12,7,'ge09c0d65e52faa271',1.79820909425629806522e+09,'meld 22','{"hand":1,"at":0,"old":{"bidder":0,"bid":50,"trump":"D","meld":[98,null]},"new":{"bidder":0,"bid":50,"trump":"D","meld":[98,22]}}',6);
INSERT INTO "journal" VALUES(12,8,'g194c78e58477c4eb0',1.79820909425761699673e+09,'cards 45','{"hand":1,"at":0,"old":{"bidder":0,"bid":50,"trump":"D","meld":[98,22]},"new":{"bidder":0,"bid":50,"trump":"D","meld":[98,22],"cards":[45,5]}}',7);
INSERT INTO "journal" VALUES(12,9,'g46cfb4da8f8080b6d',1.79820909425890564916e+09,'all pass','{"hand":2,"at":1,"old":null,"new":{"bidder":1,"bid":50}}',8);
INSERT INTO "journal" VALUES(12,10,'g8651d6b55f4ad3a61',1.79820909426018667219e+09,'diamonds','{"hand":2,"at":1,"old":{"bidder":1,"bid":50},"new":{"bidder":1,"bid":50,"trump":"D"}}',9);
INSERT INTO "journal" VALUES(13,2,'gc406bc5f431c9245f',1.79820909426411771779e+09,'bidder Ruth','{"hand":1,"at":0,"old":null,"new":{"bidder":0}}',NULL);
INSERT INTO "journal" VALUES(13,3,'g64506769439578743',1.79820909426640605927e+09,'bid 54','{"hand":1,"at":0,"old":{"bidder":0},"new":{"bidder":0,"bid":54}}',2);
INSERT INTO "journal" VALUES(13,4,'g7278d7404ff26bb60',1.79820909426891517631e+09,'spades','{"hand":1,"at":0,"old":{"bidder":0,"bid":54},"new":{"bidder":0,"bid":54,"trump":"S"}}',3);
INSERT INTO "journal" VALUES(13,5,'g1acc90bbeb083b808',1.79820909427049899099e+09,'meld 40','{"hand":1,"at":0,"old":{"bidder":0,"bid":54,"trump":"S"},"new":{"bidder":0,"bid":54,"trump":"S","meld":[null,40,null],"player_meld":[null,40,null]}}',4);
INSERT INTO "journal" VALUES(13,6,'ge314459f8d560ffec',1.79820909427270865443e+09,'meld 23','{"hand":1,"at":0,"old":{"bidder":0,"bid":54,"trump":"S","meld":[null,40,null],"player_meld":[null,40,null]},"new":{"bidder":0,"bid":54,"trump":"S","meld":[23,40,null],"player_meld":[null,40,null]}}',5);
INSERT INTO "journal" VALUES(13,7,'g57396c10300398e42',1.79820909427452397351e+09,'meld 39','{"hand":1,"at":0,"old":{"bidder":0,"bid":54,"trump":"S","meld":[23,40,null],"player_meld":[null,40,null]},"new":{"bidder":0,"bid":54,"trump":"S","meld":[23,40,39],"player_meld":[null,40,null]}}',6);
INSERT INTO "journal" VALUES(13,8,'gb4374e441a52ba330',1.79820909427666139604e+09,'throwing in','{"hand":1,"at":0,"old":{"bidder":0,"bid":54,"trump":"S","meld":[23,40,39],"player_meld":[null,40,null]},"new":{"bidder":0,"bid":54,"trump":"S","meld":[23,40,39],"player_meld":[null,40,null],"thrown_in":true}}',7);
INSERT INTO "journal" VALUES(13,9,'g206cc4f3bb8d04919',1.79820909427874636643e+09,'bidder Ruth','{"hand":2,"at":1,"old":null,"new":{"bidder":0}}',8);
INSERT INTO "journal" VALUES(13,10,'g0100a3d4c387b3a16',1.79820909428017854689e+09,'bid 20','{"hand":2,"at":1,"old":{"bidder":0},"new":{"bidder":0,"bid":20}}',9);
INSERT INTO "journal" VALUES(13,11,'g2960cc4ba806b1e9f',1.79820909428148555759e+09,'spades','{"hand":2,"at":1,"old":{"bidder":0,"bid":20},"new":{"bidder":0,"bid":20,"trump":"S"}}',10);
INSERT INTO "journal" VALUES(13,12,'g4721762000ad724c2',1.79820909428397321698e+09,'meld +40','{"hand":2,"at":1,"old":{"bidder":0,"bid":20,"trump":"S"},"new":{"bidder":0,"bid":20,"trump":"S","meld":[40,null,null]}}',11);
INSERT INTO "journal" VALUES(13,13,'g1a0b1146612159134',1.79820909428528881079e+09,'meld 14','{"hand":2,"at":1,"old":{"bidder":0,"bid":20,"trump":"S","meld":[40,null,null]},"new":{"bidder":0,"bid":20,"trump":"S","meld":[40,14,null]}}',12);
INSERT INTO "journal" VALUES(13,14,'g098c37f6ba20ae6f1',1.79820909428692889218e+09,'meld 28','{"hand":2,"at":1,"old":{"bidder":0,"bid":20,"trump":"S","meld":[40,14,null]},"new":{"bidder":0,"bid":20,"trump":"S","meld":[40,14,28]}}',13);
INSERT INTO "journal" VALUES(14,2,'g5f4765803c2e1c6b5',1.79820909443194627765e+09,'meld 140','{"hand":1,"at":0,"old":{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]},"new":{"bidder":0,"bid":305,"trump":"H","meld":[140,60],"cards":[150,100]}}',NULL);
INSERT INTO "journal" VALUES(14,3,'g7961f713289b7efb6',1.79820909445783519743e+09,'removing hand 2','{"hand":2,"at":1,"old":{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]},"new":null}',2);
INSERT INTO "journal" VALUES(14,4,'ga3374f6dbb760cd76',1.79820909447308826447e+09,'bidder Ruth','{"hand":4,"at":2,"old":null,"new":{"bidder":0}}',3);
INSERT INTO "journal" VALUES(14,5,'g21ebd0c7dbc9c61fe',1.79820909449551153184e+09,'bid 285','{"hand":4,"at":2,"old":{"bidder":0},"new":{"bidder":0,"bid":285}}',4);
INSERT INTO "journal" VALUES(14,6,'gaabde92491a996427',1.79820909451320862766e+09,'undo bid 285','{"hand":4,"at":2,"old":{"bidder":0,"bid":285},"new":{"bidder":0}}',5);
INSERT INTO "journal" VALUES(14,7,NULL,1.79820909452251720427e+09,'watch link','{"old":{"watch":null},"new":{"watch":"90f5c9bb8055866236"}}',4);
INSERT INTO "journal" VALUES(15,2,NULL,1.79820909457354187964e+09,'rematch','{"old":{"rematch":null},"new":{"rematch":"gb0a1439c859a00777"}}',NULL);
INSERT INTO "journal" VALUES(15,3,NULL,1.79820909458234930037e+09,'the change of details','{"old":{"date":"2026-03-02","note":"","first_dealer":0,"goal":null},"new":{"date":"2026-03-03","note":"Two more","first_dealer":1,"goal":6}}',NULL);
INSERT INTO "journal" VALUES(17,2,NULL,1.79820909459445595741e+09,'the change of details','{"old":{"players":"\nRuth\nNick\nMax\nPatty\n"},"new":{"players":"\nRuth\nNick\nMax\nOtto\n"}}',NULL);
INSERT INTO "journal" VALUES(17,3,NULL,1.79820909460094141962e+09,'the change of details','{"old":{"players":"\nRuth\nNick\nMax\nOtto\n"},"new":{"players":"\nRuth\nNick\nMax\nWalt\n"}}',2);
INSERT INTO "journal" VALUES(18,2,NULL,1798209094.62889,'rename','{"old":{"players":"\nPatty\nNick\nMax\nSue\n"},"new":{"players":"\nPat\nNick\nMax\nSue\n"}}',NULL);
INSERT INTO "journal" VALUES(18,3,NULL,1.79820909465385746954e+09,'rename','{"old":{"players":"\nPat\nNick\nMax\nSue\n"},"new":{"players":"\nPatricia\nNick\nMax\nSue\n"}}',NULL);
INSERT INTO "journal" VALUES(19,2,NULL,1.79820909465452957159e+09,'rename','{"old":{"players":"\nPat\nNick\nMax\nSue\n"},"new":{"players":"\nPatricia\nNick\nMax\nSue\n"}}',NULL);
INSERT INTO "journal" VALUES(20,2,NULL,1.79820909467535281186e+09,'putting aside','{"old":{"put_aside":false},"new":{"put_aside":true}}',NULL);
INSERT INTO "journal" VALUES(21,2,'g47fba3bde33029dba',1.79820909472628259664e+09,'note “Renege”','{"hand":1,"at":0,"old":{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]},"new":{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100],"note":"Renege"}}',NULL);
INSERT INTO "journal" VALUES(21,3,NULL,1.79820909473824071885e+09,'delete','{"old":{"deleted":false},"new":{"deleted":true}}',2);
CREATE TABLE player (
	book_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	last_played TEXT NOT NULL, 
	PRIMARY KEY (book_id, "key"), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id)
);
INSERT INTO "player" VALUES(2,'cora','Cora','2026-01-02');
INSERT INTO "player" VALUES(2,'ruth','ruth','2026-01-02');
INSERT INTO "player" VALUES(2,'ada','Ada','2026-01-02');
INSERT INTO "player" VALUES(2,'bert','Bert','2026-01-02');
INSERT INTO "player" VALUES(1,'o’brien','O’Brien','1987-12-29');
INSERT INTO "player" VALUES(1,'zoë','Zoë','2026-02-01');
INSERT INTO "player" VALUES(1,'=1+1','=1+1','2026-02-05');
INSERT INTO "player" VALUES(1,'100%','100%','2026-02-06');
INSERT INTO "player" VALUES(1,'al & jo','Al & Jo','2026-02-06');
INSERT INTO "player" VALUES(1,'walt','Walt','2026-03-04');
INSERT INTO "player" VALUES(1,'patricia','Patricia','2026-03-05');
INSERT INTO "player" VALUES(1,'patty','Patty','2026-03-06');
INSERT INTO "player" VALUES(1,'june','June','2026-03-07');
INSERT INTO "player" VALUES(1,'nick','Nick','2026-03-09');
INSERT INTO "player" VALUES(1,'sue','Sue','2026-03-09');
INSERT INTO "player" VALUES(1,'ruth','Ruth','2026-03-09');
INSERT INTO "player" VALUES(1,'max','Max','2026-03-09');
CREATE TABLE saved_rules (
	book_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	PRIMARY KEY (book_id, "key"), 
	FOREIGN KEY(book_id) REFERENCES scorebook (id)
);
INSERT INTO "saved_rules" VALUES(1,'gran’s','Gran’s','{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"meld":{"royal_marriage":[40,300]},"hands":6},"deals":[[4,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,300],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"moon":null,"nine":0,"railroad":true,"hands":6,"target":null,"both_out":"bidder","bidder_must_go_out":false}');
INSERT INTO "saved_rules" VALUES(1,'ones','Ones','{"key":"three-handed","name":"Three-handed","summary":"Each plays alone, and the bidder takes the widow.","house":{"scale":1},"deals":[[3,15]],"widow":3,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":1,"last_trick":1,"meld":{"run":[15,150],"royal_marriage":[4,8],"marriage":[2,4],"dix":[1,2],"pinochle":[4,30],"aces":[10,100],"kings":[8,80],"queens":[6,60],"jacks":[4,40]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,1]],"min_bid":20,"stuck_bid":19,"one_round":false,"three_aces_bid":false,"throw_in":true,"moon":null,"nine":0,"railroad":false,"hands":null,"target":100,"both_out":"bidder","bidder_must_go_out":false}');
CREATE TABLE scorebook (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "scorebook" VALUES(1,'1111-1111-1111-1111-1111');
INSERT INTO "scorebook" VALUES(2,'2222-2222-2222-2222-2222');
CREATE TABLE setting (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "setting" VALUES('secret','6ea687766eacfb9cf05e915ffceb6244aa5177230732a72f55ffd6dd5e8338ad');
CREATE INDEX game_by_date ON game (book_id, deleted, date, pk);
CREATE INDEX game_playing ON game (book_id, playing, date, pk);
COMMIT;
