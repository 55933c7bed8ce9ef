use ganglion_core::skills::{Need, Skill, Standing};
use serde_json::{Value, json};

fn skill(fields: Value) -> Skill {
    let mut entry =
        json!({ "name": "Tides", "description": "Reads tables.", "install": [{ "id": "go", "label": "Install" }] });
    entry.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Skill::read(&entry).unwrap()
}

#[test]
fn an_eligible_skill_that_the_agent_may_not_use_is_not_ready() {
    assert_eq!(skill(json!({ "eligible": true })).standing(), Standing::Ready);
    let barred = skill(json!({ "eligible": true, "blockedByAgentFilter": true }));
    assert_eq!(
        (barred.standing(), barred.needs, barred.installers),
        (Standing::Lacking, vec![Need::AgentLeave], vec![])
    );
}

#[test]
fn a_skill_that_is_off_still_says_all_that_it_lacks() {
    let missing = json!({ "bins": ["gh"], "anyBins": ["a", "b"], "env": ["KEY"], "config": ["channels.slack"] });
    let off = skill(json!({ "disabled": true, "blockedByAllowlist": true, "missing": missing }));
    assert_eq!((off.standing(), off.installers.len()), (Standing::Off, 1));
    assert_eq!(
        off.needs.iter().map(Need::cause).collect::<Vec<_>>(),
        [
            "The program gh is missing.",
            "One of these programs is needed: a, b.",
            "The variable KEY is not set.",
            "The setting channels.slack is off.",
            "The gateway does not allow it.",
        ]
    );
    assert!(off.matches(" tides SLACK ") && !off.matches("tides discord"));
}

#[test]
fn fields_of_another_type_count_as_absent() {
    let odd = skill(
        json!({ "missing": { "bins": [1, null], "os": "darwin" }, "homepage": "data:text/html,", "skillKey": 7 }),
    );
    assert_eq!((odd.needs, odd.homepage, odd.key), (vec![], None, "Tides".into()));
}
