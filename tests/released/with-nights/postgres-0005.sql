CREATE TABLE alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE entrant (
    night_pk integer NOT NULL,
    player_id integer NOT NULL,
    place integer NOT NULL,
    partner integer NOT NULL,
    present boolean NOT NULL
);
CREATE TABLE game (
    pk integer NOT NULL,
    book_id integer NOT NULL,
    version integer NOT NULL,
    first_dealer integer NOT NULL,
    start_hands integer NOT NULL,
    next_hand integer NOT NULL,
    goal integer,
    undo integer,
    put_aside boolean NOT NULL,
    deleted boolean NOT NULL,
    playing boolean NOT NULL,
    rematch text,
    watch text,
    id text NOT NULL,
    date text NOT NULL,
    rules text NOT NULL,
    start text NOT NULL,
    hands text NOT NULL,
    note text NOT NULL,
    redo text NOT NULL,
    rule_set text NOT NULL,
    summary text NOT NULL,
    stopped boolean DEFAULT false NOT NULL,
    awarded integer,
    finished_on text,
    rematch_of text,
    evening_watch text,
    night text
);
CREATE SEQUENCE game_pk_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE game_pk_seq OWNED BY game.pk;
CREATE TABLE journal (
    game_pk integer NOT NULL,
    version integer NOT NULL,
    tap text,
    at double precision NOT NULL,
    act text NOT NULL,
    change text NOT NULL,
    parent integer
);
CREATE TABLE night (
    pk integer NOT NULL,
    book_id integer NOT NULL,
    id text NOT NULL,
    version integer NOT NULL,
    name text NOT NULL,
    date text NOT NULL,
    rules text NOT NULL,
    rank_by text NOT NULL,
    rounds text NOT NULL,
    players_link text,
    board_link text
);
CREATE SEQUENCE night_pk_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE night_pk_seq OWNED BY night.pk;
CREATE TABLE player (
    id integer NOT NULL,
    book_id integer NOT NULL,
    key text,
    name text NOT NULL,
    last_played text NOT NULL,
    merged_into integer
);
CREATE SEQUENCE player_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE player_id_seq OWNED BY player.id;
CREATE TABLE saved_rules (
    book_id integer NOT NULL,
    key text NOT NULL,
    name text NOT NULL,
    rules text NOT NULL
);
CREATE TABLE scorebook (
    id integer NOT NULL,
    key text NOT NULL,
    name text DEFAULT 'Our scorebook'::text NOT NULL,
    utc_offset integer
);
CREATE SEQUENCE scorebook_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE scorebook_id_seq OWNED BY scorebook.id;
CREATE TABLE seat (
    game_pk integer NOT NULL,
    from_hand integer NOT NULL,
    seat integer NOT NULL,
    player_id integer NOT NULL
);
CREATE TABLE setting (
    name text NOT NULL,
    value text NOT NULL
);
ALTER TABLE ONLY game ALTER COLUMN pk SET DEFAULT nextval('game_pk_seq'::regclass);
ALTER TABLE ONLY night ALTER COLUMN pk SET DEFAULT nextval('night_pk_seq'::regclass);
ALTER TABLE ONLY player ALTER COLUMN id SET DEFAULT nextval('player_id_seq'::regclass);
ALTER TABLE ONLY scorebook ALTER COLUMN id SET DEFAULT nextval('scorebook_id_seq'::regclass);
INSERT INTO alembic_version VALUES ('0005');
INSERT INTO entrant VALUES (1, 1, 0, 0, true);
INSERT INTO entrant VALUES (1, 2, 1, 0, true);
INSERT INTO entrant VALUES (1, 3, 2, 0, true);
INSERT INTO entrant VALUES (1, 4, 3, 0, true);
INSERT INTO entrant VALUES (1, 5, 4, 0, true);
INSERT INTO entrant VALUES (1, 6, 5, 0, true);
INSERT INTO entrant VALUES (1, 7, 6, 0, true);
INSERT INTO entrant VALUES (1, 8, 7, 0, true);
INSERT INTO entrant VALUES (1, 9, 8, 0, true);
INSERT INTO entrant VALUES (2, 1, 0, 0, true);
INSERT INTO entrant VALUES (2, 2, 0, 1, true);
INSERT INTO entrant VALUES (2, 3, 1, 0, true);
INSERT INTO entrant VALUES (2, 4, 1, 1, true);
INSERT INTO entrant VALUES (2, 5, 2, 0, true);
INSERT INTO entrant VALUES (2, 6, 2, 1, true);
INSERT INTO entrant VALUES (2, 7, 3, 0, true);
INSERT INTO entrant VALUES (2, 8, 3, 1, true);
INSERT INTO entrant VALUES (2, 9, 4, 0, true);
INSERT INTO entrant VALUES (2, 10, 4, 1, true);
INSERT INTO game VALUES (1, 1, 8, 0, 0, 5, NULL, 7, false, false, false, NULL, NULL, 'late', '2026-11-13', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]', '', '[]', 'firehouse', '[[1,2,3,4],[910,810],["hands",0],0,[[[1,2,3,4],[[0,305,true],[1,255,true],[2,265,true],[3,195,true]],[[200,40,100,20],[60,120,80,100]]]]]', false, NULL, '2026-11-20', NULL, '3241cce457ef1a624c', NULL);
INSERT INTO game VALUES (3, 1, 2, 0, 0, 4, NULL, 2, false, false, false, NULL, NULL, 'half-corrected', '2026-11-06', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[250,null]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}]]', '', '[]', 'firehouse', '[[1,2,3,4],[0,0],["stopped",null],0,[]]', true, NULL, '2026-11-06', NULL, NULL, NULL);
INSERT INTO game VALUES (2, 1, 5, 0, 0, 5, NULL, 3, false, false, true, NULL, NULL, 'in-play', '2026-11-20', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":1,"bid":205}]]', '', '[4]', 'firehouse', '[[1,2,5,4],[770,580],null,0,[[[1,2,3,4],[[0,305,true],[1,255,true]],[[200,40],[60,120]]],[[1,2,5,4],[[2,265,true]],[[100],[80]]]]]', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO game VALUES (4, 1, 1, 0, 0, 2, NULL, NULL, false, false, false, NULL, NULL, 'nine', '2026-11-06', '{"key":"colliers","name":"Collier’s 1921","summary":"No bidding: trump is turned, and the first to the target wins at once.","house":{},"seatings":[[2,2,12],[3,3,16],[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,300],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,80],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[],"min_bid":0,"stuck_bid":null,"one_round":false,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":10,"railroad":false,"hands":null,"ties_stand":false,"target":1000,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[990,800]', '[[1,{"nine":0,"meld":[null,190]}]]', '', '[]', 'colliers', '[[1,2],[1000,800],["target",0],0,[[[1,2],[],[[],[190]]]]]', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO game VALUES (5, 1, 1, 0, 0, 2, NULL, NULL, false, false, false, NULL, NULL, 'awarded', '2026-11-06', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":1,"bid":195,"trump":"S","meld":[20,100],"cards":[0,250],"no_tricks":[0]}]]', '', '[]', 'firehouse', '[[1,2,3,4],[20,350],["stopped",0],0,[[[1,2,3,4],[[1,195,true]],[[20],[100]]]]]', false, 0, NULL, NULL, NULL, NULL);
INSERT INTO game VALUES (6, 1, 2, 0, 0, 2, NULL, NULL, false, true, true, NULL, NULL, 'deleted', '2026-11-06', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":false,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]', 'Zoë’s', '[]', 'firehouse', '[[1,2,3,4],[-285,140],null,0,[[[1,2,3,4],[[0,285,false]],[[70],[40]]]]]', false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO game VALUES (7, 1, 2, 0, 4, 1, NULL, 2, false, false, false, NULL, NULL, 'gfd9c8d5ceec5440c6', '2026-11-20', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[655,-145]', '[]', '', '[]', 'firehouse', '[[2,8,7,9],[655,-145],["hands",0],0,[]]', false, NULL, NULL, NULL, NULL, 'club');
INSERT INTO game VALUES (8, 1, 2, 0, 4, 1, NULL, 2, false, false, false, NULL, NULL, 'gfed9ed291f128f03b', '2026-11-20', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[690,25]', '[]', '', '[]', 'firehouse', '[[3,1,5,4],[690,25],["hands",0],0,[]]', false, NULL, NULL, NULL, NULL, 'club');
INSERT INTO game VALUES (9, 1, 5, 0, 0, 5, NULL, 5, false, false, false, NULL, NULL, 'g8b654cd9290851438', '2026-11-20', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}],[2,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}],[3,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}],[4,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]', '', '[]', 'firehouse', '[[3,6,4,7],[910,810],["hands",0],0,[[[3,6,4,7],[[0,305,true],[1,255,true],[2,265,true],[3,195,true]],[[200,40,100,20],[60,120,80,100]]]]]', false, NULL, NULL, NULL, NULL, 'club');
INSERT INTO game VALUES (10, 1, 2, 0, 0, 2, NULL, 2, false, false, true, NULL, NULL, 'g193ada309a046c041', '2026-11-20', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[[1,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]', '', '[]', 'firehouse', '[[8,9,5,1],[-285,140],null,0,[[[8,9,5,1],[[0,285,false]],[[70],[40]]]]]', false, NULL, NULL, NULL, NULL, 'club');
INSERT INTO game VALUES (11, 1, 1, 0, 0, 1, NULL, NULL, false, false, true, NULL, NULL, 'g9ad16fe0a54d9a1ba', '2026-11-27', '{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":null,"nine":0,"railroad":false,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[]', '', '[]', 'double-deck', '[[3,7,4,8],[0,0],null,0,[]]', false, NULL, NULL, NULL, NULL, 'pairs');
INSERT INTO game VALUES (12, 1, 1, 0, 0, 1, NULL, NULL, false, false, true, NULL, NULL, 'g705e9024f3a090f38', '2026-11-27', '{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":null,"nine":0,"railroad":false,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', '[]', '[]', '', '[]', 'double-deck', '[[1,5,2,6],[0,0],null,0,[]]', false, NULL, NULL, NULL, NULL, 'pairs');
INSERT INTO journal VALUES (1, 2, 'g47bcba6149f4820a4', 1798604317.1789875, '["answered",3,"bidder","3"]', '{"hands":[[4,3,null,{"bidder":3}]]}', NULL);
INSERT INTO journal VALUES (1, 3, 'g3b94e636a4cbe041f', 1798604317.2400947, '["answered",3,"bid","195"]', '{"hands":[[4,3,{"bidder":3},{"bidder":3,"bid":195}]]}', 2);
INSERT INTO journal VALUES (1, 4, 'g6b258cf5704796659', 1798604317.3067803, '["answered",3,"trump","D"]', '{"hands":[[4,3,{"bidder":3,"bid":195},{"bidder":3,"bid":195,"trump":"D"}]]}', 3);
INSERT INTO journal VALUES (1, 5, 'gdae41d0248f22285e', 1798604317.3947973, '["answered",3,"meld.1","100"]', '{"hands":[[4,3,{"bidder":3,"bid":195,"trump":"D"},{"bidder":3,"bid":195,"trump":"D","meld":[null,100]}]]}', 4);
INSERT INTO journal VALUES (1, 6, 'gf445fc5acafef00f3', 1798604317.4837303, '["answered",3,"meld.0","20"]', '{"hands":[[4,3,{"bidder":3,"bid":195,"trump":"D","meld":[null,100]},{"bidder":3,"bid":195,"trump":"D","meld":[20,100]}]]}', 5);
INSERT INTO journal VALUES (1, 7, 'gf977fffdfdefd7ee6', 1798604317.628713, '["answered",3,"cards.1","130"]', '{"hands":[[4,3,{"bidder":3,"bid":195,"trump":"D","meld":[20,100]},{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]}', 6);
INSERT INTO journal VALUES (2, 2, 'g9c3406da79635d1d3', 1798604317.831511, '["answered",3,"bidder","1"]', '{"hands":[[4,3,null,{"bidder":1}]]}', NULL);
INSERT INTO journal VALUES (2, 3, 'gae14b7d1f92e473a3', 1798604317.8868816, '["answered",3,"bid","205"]', '{"hands":[[4,3,{"bidder":1},{"bidder":1,"bid":205}]]}', 2);
INSERT INTO journal VALUES (2, 4, 'g4b813870bc368fbac', 1798604317.9707508, '["answered",3,"trump","H"]', '{"hands":[[4,3,{"bidder":1,"bid":205},{"bidder":1,"bid":205,"trump":"H"}]]}', 3);
INSERT INTO journal VALUES (2, 5, 'g9bdecf3432e9d24fe', 1798604318.0193138, 'null', 'null', 4);
INSERT INTO journal VALUES (3, 2, 'g44570686c2240a932', 1798604318.0614026, '["answered",0,"cards.0","250"]', '{"hands":[[1,0,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]},{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[250,null]}]]}', NULL);
INSERT INTO journal VALUES (7, 2, NULL, 1798604318.2520227, '["amended","carried_over"]', '{"hands":[],"old":{"start":"[]","start_hands":0},"new":{"start":"[655,-145]","start_hands":4}}', NULL);
INSERT INTO journal VALUES (8, 2, NULL, 1798604318.2678144, '["amended","carried_over"]', '{"hands":[],"old":{"start":"[]","start_hands":0},"new":{"start":"[690,25]","start_hands":4}}', NULL);
INSERT INTO journal VALUES (9, 2, NULL, 1798604318.292091, '["put",1]', '{"hands":[[1,0,null,{"bidder":0,"bid":305,"trump":"H","meld":[200,60],"cards":[150,100]}]]}', NULL);
INSERT INTO journal VALUES (9, 3, NULL, 1798604318.300311, '["put",2]', '{"hands":[[2,1,null,{"bidder":1,"bid":255,"trump":"S","meld":[40,120],"cards":[110,140]}]]}', 2);
INSERT INTO journal VALUES (9, 4, NULL, 1798604318.3084843, '["put",3]', '{"hands":[[3,2,null,{"bidder":2,"bid":265,"trump":"C","meld":[100,80],"cards":[170,80]}]]}', 3);
INSERT INTO journal VALUES (9, 5, NULL, 1798604318.3184476, '["put",4]', '{"hands":[[4,3,null,{"bidder":3,"bid":195,"trump":"D","meld":[20,100],"cards":[120,130]}]]}', 4);
INSERT INTO journal VALUES (10, 2, NULL, 1798604318.3265848, '["put",1]', '{"hands":[[1,0,null,{"bidder":0,"bid":285,"trump":"D","meld":[70,40],"cards":[150,100]}]]}', NULL);
INSERT INTO night VALUES (2, 1, 'pairs', 2, '', '2026-11-27', '{"key":"double-deck","name":"Double deck","summary":"Eighty cards, no nines, and meld up to quadruples.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,20]],"widow":0,"copies":4,"ranks":["A","10","K","Q","J"],"counting":"tens","scale":1,"last_trick":2,"meld":{"run":[15,150,225,300],"royal_marriage":[4,8,12,16],"marriage":[2,4,6,8],"pinochle":[4,30,60,90],"aces":[10,100,150,200],"kings":[8,80,120,160],"queens":[6,60,90,120],"jacks":[4,40,60,80]},"run_extras":"none","save_meld":"points","min_meld":20,"min_cards":20,"bid_steps":[[0,1],[60,5]],"min_bid":50,"stuck_bid":50,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":null,"nine":0,"railroad":false,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', 'points', '[[{"g9ad16fe0a54d9a1ba":[3,7,4,8],"g705e9024f3a090f38":[1,5,2,6]},[9,10]]]', NULL, NULL);
INSERT INTO night VALUES (1, 1, 'club', 6, 'Club', '2026-11-20', '{"key":"firehouse","name":"Firehouse","summary":"Four hands, one round of bids, and a railroad wins outright.","house":{"hands":4,"ties_stand":true},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"ten-five","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"always","min_meld":0,"min_cards":0,"bid_steps":[[0,5]],"min_bid":150,"stuck_bid":null,"one_round":true,"three_aces_bid":false,"throw_in":false,"set_to_opponents":false,"moon":null,"nine":0,"railroad":true,"hands":4,"ties_stand":true,"target":null,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}', 'wins', '[[{"gfd9c8d5ceec5440c6":[2,8,7,9],"gfed9ed291f128f03b":[3,1,5,4]},[6]],[{"g8b654cd9290851438":[3,6,4,7],"g193ada309a046c041":[8,9,5,1]},[2]]]', '5d8fd76eebf51ff2fa', '5e905717f42a5f3557');
INSERT INTO player VALUES (10, 1, 'bartholomew', 'Bartholomew', '2026-11-27', NULL);
INSERT INTO player VALUES (1, 1, 'ruth', 'Ruth', '2026-11-27', NULL);
INSERT INTO player VALUES (2, 1, 'nick', 'Nick', '2026-11-27', NULL);
INSERT INTO player VALUES (3, 1, 'max', 'Max', '2026-11-27', NULL);
INSERT INTO player VALUES (4, 1, 'sue', 'Sue', '2026-11-27', NULL);
INSERT INTO player VALUES (5, 1, 'pat', 'Pat', '2026-11-27', NULL);
INSERT INTO player VALUES (6, 1, 'alma', 'Alma', '2026-11-27', NULL);
INSERT INTO player VALUES (7, 1, 'otto', 'Otto', '2026-11-27', NULL);
INSERT INTO player VALUES (8, 1, 'june', 'June', '2026-11-27', NULL);
INSERT INTO player VALUES (9, 1, 'walt', 'Walt', '2026-11-27', NULL);
INSERT INTO saved_rules VALUES (1, 'ours', 'Ours', '{"key":"partnership","name":"Partnership auction","summary":"The common single-deck game for two pairs.","house":{"moon":500},"seatings":[[4,2,12]],"widow":0,"copies":2,"ranks":["A","10","K","Q","J","9"],"counting":"tens","scale":10,"last_trick":10,"meld":{"run":[150,1500],"royal_marriage":[40,80],"marriage":[20,40],"dix":[10,20],"pinochle":[40,300],"aces":[100,1000],"kings":[80,800],"queens":[60,600],"jacks":[40,400]},"run_extras":"none","save_meld":"trick","min_meld":0,"min_cards":0,"bid_steps":[[0,10]],"min_bid":250,"stuck_bid":250,"one_round":false,"three_aces_bid":false,"throw_in":true,"set_to_opponents":false,"moon":500,"nine":0,"railroad":false,"hands":null,"ties_stand":false,"target":1500,"both_out":"bidder","bidder_must_go_out":false,"raised_from":null}');
INSERT INTO scorebook VALUES (1, '1197-1467-5762-0419-2310', 'Friday club', NULL);
INSERT INTO seat VALUES (1, 0, 0, 1);
INSERT INTO seat VALUES (1, 0, 1, 2);
INSERT INTO seat VALUES (1, 0, 2, 3);
INSERT INTO seat VALUES (1, 0, 3, 4);
INSERT INTO seat VALUES (2, 0, 0, 1);
INSERT INTO seat VALUES (2, 0, 1, 2);
INSERT INTO seat VALUES (2, 0, 2, 3);
INSERT INTO seat VALUES (2, 0, 3, 4);
INSERT INTO seat VALUES (2, 3, 2, 5);
INSERT INTO seat VALUES (3, 0, 0, 1);
INSERT INTO seat VALUES (3, 0, 1, 2);
INSERT INTO seat VALUES (3, 0, 2, 3);
INSERT INTO seat VALUES (3, 0, 3, 4);
INSERT INTO seat VALUES (4, 0, 0, 1);
INSERT INTO seat VALUES (4, 0, 1, 2);
INSERT INTO seat VALUES (5, 0, 0, 1);
INSERT INTO seat VALUES (5, 0, 1, 2);
INSERT INTO seat VALUES (5, 0, 2, 3);
INSERT INTO seat VALUES (5, 0, 3, 4);
INSERT INTO seat VALUES (6, 0, 0, 1);
INSERT INTO seat VALUES (6, 0, 1, 2);
INSERT INTO seat VALUES (6, 0, 2, 3);
INSERT INTO seat VALUES (6, 0, 3, 4);
INSERT INTO seat VALUES (7, 0, 0, 2);
INSERT INTO seat VALUES (7, 0, 1, 8);
INSERT INTO seat VALUES (7, 0, 2, 7);
INSERT INTO seat VALUES (7, 0, 3, 9);
INSERT INTO seat VALUES (8, 0, 0, 3);
INSERT INTO seat VALUES (8, 0, 1, 1);
INSERT INTO seat VALUES (8, 0, 2, 5);
INSERT INTO seat VALUES (8, 0, 3, 4);
INSERT INTO seat VALUES (9, 0, 0, 3);
INSERT INTO seat VALUES (9, 0, 1, 6);
INSERT INTO seat VALUES (9, 0, 2, 4);
INSERT INTO seat VALUES (9, 0, 3, 7);
INSERT INTO seat VALUES (10, 0, 0, 8);
INSERT INTO seat VALUES (10, 0, 1, 9);
INSERT INTO seat VALUES (10, 0, 2, 5);
INSERT INTO seat VALUES (10, 0, 3, 1);
INSERT INTO seat VALUES (11, 0, 0, 3);
INSERT INTO seat VALUES (11, 0, 1, 7);
INSERT INTO seat VALUES (11, 0, 2, 4);
INSERT INTO seat VALUES (11, 0, 3, 8);
INSERT INTO seat VALUES (12, 0, 0, 1);
INSERT INTO seat VALUES (12, 0, 1, 5);
INSERT INTO seat VALUES (12, 0, 2, 2);
INSERT INTO seat VALUES (12, 0, 3, 6);
INSERT INTO setting VALUES ('secret', '457c769f39d8644199c0e5bdbcfbc85b37ce91cbde1fc1b0ea6b44f130436dd7');
SELECT pg_catalog.setval('game_pk_seq', 12, true);
SELECT pg_catalog.setval('night_pk_seq', 2, true);
SELECT pg_catalog.setval('player_id_seq', 10, true);
SELECT pg_catalog.setval('scorebook_id_seq', 1, true);
ALTER TABLE ONLY alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY entrant
    ADD CONSTRAINT entrant_pkey PRIMARY KEY (night_pk, player_id);
ALTER TABLE ONLY game
    ADD CONSTRAINT game_book_id_id_key UNIQUE (book_id, id);
ALTER TABLE ONLY game
    ADD CONSTRAINT game_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY game
    ADD CONSTRAINT game_watch_key UNIQUE (watch);
ALTER TABLE ONLY journal
    ADD CONSTRAINT journal_game_pk_tap_key UNIQUE (game_pk, tap);
ALTER TABLE ONLY journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (game_pk, version);
ALTER TABLE ONLY night
    ADD CONSTRAINT night_board_link_key UNIQUE (board_link);
ALTER TABLE ONLY night
    ADD CONSTRAINT night_book_id_id_key UNIQUE (book_id, id);
ALTER TABLE ONLY night
    ADD CONSTRAINT night_pkey PRIMARY KEY (pk);
ALTER TABLE ONLY night
    ADD CONSTRAINT night_players_link_key UNIQUE (players_link);
ALTER TABLE ONLY player
    ADD CONSTRAINT player_book_id_key_key UNIQUE (book_id, key);
ALTER TABLE ONLY player
    ADD CONSTRAINT player_pkey PRIMARY KEY (id);
ALTER TABLE ONLY saved_rules
    ADD CONSTRAINT saved_rules_pkey PRIMARY KEY (book_id, key);
ALTER TABLE ONLY scorebook
    ADD CONSTRAINT scorebook_key_key UNIQUE (key);
ALTER TABLE ONLY scorebook
    ADD CONSTRAINT scorebook_pkey PRIMARY KEY (id);
ALTER TABLE ONLY seat
    ADD CONSTRAINT seat_pkey PRIMARY KEY (game_pk, from_hand, seat);
ALTER TABLE ONLY setting
    ADD CONSTRAINT setting_pkey PRIMARY KEY (name);
CREATE INDEX entrant_by_player ON entrant USING btree (player_id);
CREATE INDEX game_by_date ON game USING btree (book_id, deleted, date, pk);
CREATE UNIQUE INDEX game_by_evening_watch ON game USING btree (evening_watch);
CREATE INDEX game_by_finish ON game USING btree (book_id, finished_on);
CREATE INDEX game_by_night ON game USING btree (book_id, night);
CREATE INDEX game_playing ON game USING btree (book_id, playing, date, pk);
CREATE INDEX seat_by_player ON seat USING btree (player_id, game_pk);
ALTER TABLE ONLY entrant
    ADD CONSTRAINT entrant_night_pk_fkey FOREIGN KEY (night_pk) REFERENCES night(pk);
ALTER TABLE ONLY entrant
    ADD CONSTRAINT entrant_player_id_fkey FOREIGN KEY (player_id) REFERENCES player(id);
ALTER TABLE ONLY game
    ADD CONSTRAINT game_book_id_fkey FOREIGN KEY (book_id) REFERENCES scorebook(id);
ALTER TABLE ONLY journal
    ADD CONSTRAINT journal_game_pk_fkey FOREIGN KEY (game_pk) REFERENCES game(pk);
ALTER TABLE ONLY night
    ADD CONSTRAINT night_book_id_fkey FOREIGN KEY (book_id) REFERENCES scorebook(id);
ALTER TABLE ONLY player
    ADD CONSTRAINT player_book_id_fkey FOREIGN KEY (book_id) REFERENCES scorebook(id);
ALTER TABLE ONLY player
    ADD CONSTRAINT player_merged_into_fkey FOREIGN KEY (merged_into) REFERENCES player(id);
ALTER TABLE ONLY saved_rules
    ADD CONSTRAINT saved_rules_book_id_fkey FOREIGN KEY (book_id) REFERENCES scorebook(id);
ALTER TABLE ONLY seat
    ADD CONSTRAINT seat_game_pk_fkey FOREIGN KEY (game_pk) REFERENCES game(pk);
ALTER TABLE ONLY seat
    ADD CONSTRAINT seat_player_id_fkey FOREIGN KEY (player_id) REFERENCES player(id);
