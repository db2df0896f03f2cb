// The village. The map calls `arrive`, and each of its triggers calls the function of its name.

fn arrive() {
    spawn_at("elder", "villager", #{ team: "#7850a8", on_click: "talk" });
    for team in ["#c03830", "#3868c8", "#d8a830", "#489850"] {
        spawn_at("villager", "start", #{
            team: team, moves: "wander", speed: 1.2, spread: 8, on_click: "gossip",
        });
    }
    spawn_at("cloud", "start", #{ moves: "drift", count: 14, spread: 48, speed: 0.5, height: 260 });
    spawn_at("bird", "start", #{ moves: "circle", count: 4, spread: 9, speed: 3, height: 130 });
    spawn_at("bird", "fight", #{ moves: "circle", count: 8, spread: 2.5, speed: 2.2, height: 76 });
    spawn_at("skeleton", "fight", #{ animation: "corpse", solid: false });
    spawn_at("chest", "lookout", #{
        animation: if has("key") { "open" } else { "idle" },
        on_click: "search",
    });
    if !has("goblins beaten") {
        spawn_goblins();
    }
    if first("village") {
        goal("Speak to the elder by the well");
    }
}

fn spawn_goblins() {
    spawn_at("goblin", "monster", #{
        moves: "hunt", count: 3, spread: 3, health: 36, damage: 2, on_death: "goblin_down",
    });
    spawn_at("goblin", "monster", #{
        moves: "shoot", x: 3, y: -2, health: 48, damage: 4, tint: "#ffb890", on_death: "goblin_down",
    });
}

fn talk() {
    if has("sunstone") {
        say("Elder", "You have it! But the road is no place for it: take it through the portal.");
    } else if has("key") {
        say("Elder", "That is the key. Follow the road under the high bridge, and mind the goblins.");
    } else {
        say("Elder", "A mage, at last! An ogre has stolen our Sunstone and locked himself in the old mine.");
        say("Elder", "Mara knows where the other key is. Hers is the inn with the red roof.");
        if first("elder") && !has("mara") {
            goal("Ask at the inn with the red roof");
        }
    }
}

fn gossip() {
    let lines = [
        "Nothing has ripened since the Sunstone went.",
        "There are goblins at the stone circle. One of them throws fire.",
        "They say that a mage's lightning bites whatever stands close.",
    ];
    say("Villager", lines[count("gossip") % lines.len()]);
    add("gossip", 1);
}

fn search() {
    if first("key") {
        animate("chest", "open");
        add("gold", 25);
        say("You find an iron key, and 25 gold.");
        goal("Go under the high bridge to the old mine");
    }
}

fn enter_house() {
    travel("house.tmx");
}

fn encounter() {
    if alive("goblin") > 0 && first("goblins met") {
        say("Goblins! Click on one or press Space to throw fire. Press E for lightning.");
    }
}

fn goblin_down() {
    add("gold", 5);
    if alive("goblin") == 0 {
        add("goblins beaten", 1);
        say("The way to the mine is clear.");
    }
}

fn enter_dungeon() {
    if has("key") {
        travel("dungeon.tmx");
    } else {
        say("The mine is locked. Someone in the village will know of a key.");
    }
}
