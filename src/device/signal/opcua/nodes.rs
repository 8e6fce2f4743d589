//! The tags as the server's variables, and which of them its clients have seen.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use opcua::server::address_space::{AddressSpace, VariableBuilder};
use opcua::server::diagnostics::NamespaceMetadata;
use opcua::server::node_manager::memory::InMemoryNodeManagerImpl;
use opcua::server::node_manager::{MonitoredItemRef, ParsedReadValueId, RequestContext, ServerContext, WriteNode};
use opcua::server::{CreateMonitoredItem, MonitoredItemHandle, SubscriptionCache};
use opcua::sync::RwLock;
use opcua::types::{
    AttributeId, DataValue, NodeId, ObjectId, QualifiedName, StatusCode, TimestampsToReturn, VariableTypeId, Variant,
};

use super::variant;
use crate::device::signal::tags::{SharedBus, State};
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

/// A session that has subscribed to tags.
#[derive(Default)]
struct Subscriber {
    items: HashMap<MonitoredItemHandle, usize>,
    /// When its session would expire. Each of its requests moves this on.
    deadline: Option<Instant>,
    /// The tags that have been queued for it since its last request, and when.
    unacknowledged: HashMap<MonitoredItemHandle, (usize, Timestamp)>,
    confirmed: Timestamp,
}

#[derive(Default)]
struct Clients {
    by_session: HashMap<u32, Subscriber>,
    has_bad_quality: bool,
}

pub struct TagNodes {
    shared: Arc<SharedBus>,
    namespaces: Vec<NamespaceMetadata>,
    ids: Vec<NodeId>,
    tags_by_id: HashMap<NodeId, usize>,
    clients: Mutex<Clients>,
}

impl TagNodes {
    pub fn new(
        shared: Arc<SharedBus>,
        uris: Vec<String>,
        ids: Vec<NodeId>,
        context: &ServerContext,
        space: &mut AddressSpace,
    ) -> Self {
        let register = |namespace_uri: String| {
            let namespace_index = context.type_tree.write().namespaces_mut().add_namespace(&namespace_uri);
            space.add_namespace(&namespace_uri, namespace_index);
            NamespaceMetadata { namespace_uri, namespace_index, ..Default::default() }
        };
        let namespaces = uris.into_iter().map(register).collect();
        for (tag, id) in shared.config.tags.iter().zip(&ids) {
            VariableBuilder::new(id, QualifiedName::new(id.namespace, &tag.name), &*tag.name)
                .data_type(NodeId::new(0, variant::type_of(tag) as u32))
                .has_type_definition(VariableTypeId::BaseDataVariableType)
                .organized_by(ObjectId::ObjectsFolder)
                .writable()
                .insert(space);
        }
        Self { shared, namespaces, tags_by_id: ids.iter().cloned().zip(0..).collect(), ids, clients: Mutex::default() }
    }

    fn tag(&self, id: &NodeId, attribute: AttributeId) -> Option<usize> {
        self.tags_by_id.get(id).copied().filter(|_| attribute == AttributeId::Value)
    }

    fn value(&self, state: &State, index: usize) -> DataValue {
        let (tag, raw) =
            (&self.shared.config.tags[index], state.log.current(index).and_then(|value| value.clone().ok()));
        match raw.and_then(|raw| variant::encode(tag, raw, variant::type_of(tag))).filter(|_| state.fault.is_none()) {
            Some(value) => DataValue::new_now(value),
            None => DataValue::new_now_status(Variant::Empty, StatusCode::BadDeviceFailure),
        }
    }

    fn read(&self, state: &mut State, tag: usize) -> DataValue {
        if state.fault.is_none() {
            state.note_read(tag, Timestamp::now());
        }
        self.value(state, tag)
    }

    fn notify(&self, subscriptions: &SubscriptionCache, values: Vec<(usize, DataValue)>) {
        // With a source's time stamp, async-opcua holds back a change that comes within an item's sampling interval,
        // and may then never send it.
        let at_once = |value| DataValue { source_timestamp: None, source_picoseconds: None, ..value };
        let changes = values.into_iter().map(|(tag, value)| (at_once(value), &self.ids[tag], AttributeId::Value));
        subscriptions.notify_data_change(changes);
    }

    /// Sends out what the bench has written. It has reached a subscriber once that has asked for more.
    pub fn catch_up(&self, subscriptions: &SubscriptionCache) {
        let clients = &mut *lock(&self.clients);
        let (now, mut state) = (Timestamp::now(), self.shared.lock());
        clients.by_session.retain(|id, subscriber| {
            let Some(session) = subscriptions.get_session_subscriptions(*id) else { return false };
            let session = session.lock();
            let deadline = Some(session.session().read().deadline());
            let is_reporting = |handle: &MonitoredItemHandle| {
                let subscription = session.get(handle.subscription_id).filter(|open| open.publishing_enabled());
                subscription
                    .and_then(|open| open.get(&handle.monitored_item_id))
                    .is_some_and(|item| item.is_reporting())
            };
            if std::mem::replace(&mut subscriber.deadline, deadline) != deadline {
                state.log.add_request();
                let reported = subscriber.unacknowledged.extract_if(|handle, _| is_reporting(handle));
                reported.for_each(|(_, (tag, at))| state.note_read(tag, at));
                // What it is subscribed to counts as read, so that the end of a test waits for it.
                if subscriber.confirmed.elapsed() > self.shared.config.timeout / 4 {
                    subscriber.items.values().for_each(|tag| state.note_watched(*tag));
                    subscriber.confirmed = now;
                }
            }
            !subscriber.items.is_empty()
        });
        let mut changed: BTreeSet<usize> = state.outbox.take_queued().iter().map(|write| write.tag).collect();
        if std::mem::replace(&mut clients.has_bad_quality, state.fault.is_some()) != state.fault.is_some() {
            changed = (0..self.ids.len()).collect();
        }
        if changed.is_empty() {
            return;
        }
        let queued = Timestamp::now();
        for Subscriber { items, unacknowledged, .. } in clients.by_session.values_mut() {
            let concerned = items.iter().filter(|(_, tag)| changed.contains(tag));
            unacknowledged.extend(concerned.map(|(handle, tag)| (*handle, (*tag, queued))));
        }
        let values = changed.into_iter().map(|tag| (tag, self.value(&state, tag))).collect();
        drop(state);
        self.notify(subscriptions, values);
    }

    fn write_tag(&self, write: &WriteNode) -> Result<(usize, DataValue), StatusCode> {
        let request = write.value();
        let index = self.tag(&request.node_id, request.attribute_id).ok_or(StatusCode::BadNotWritable)?;
        let tag = &self.shared.config.tags[index];
        if request.value.value.as_ref().and_then(Variant::scalar_type_id) != Some(variant::type_of(tag)) {
            return Err(StatusCode::BadTypeMismatch);
        }
        let state = &mut *self.shared.lock();
        state.receive_write(index, variant::decode(tag, &request.value));
        Ok((index, self.value(state, index)))
    }
}

#[async_trait::async_trait]
impl InMemoryNodeManagerImpl for TagNodes {
    async fn init(&self, _: &mut AddressSpace, _: ServerContext) {}

    fn name(&self) -> &str {
        "signals"
    }

    fn namespaces(&self) -> Vec<NamespaceMetadata> {
        self.namespaces.clone()
    }

    async fn read_values(
        &self,
        context: &RequestContext,
        space: &RwLock<AddressSpace>,
        nodes: &[&ParsedReadValueId],
        max_age: f64,
        timestamps: TimestampsToReturn,
    ) -> Vec<DataValue> {
        self.catch_up(&context.subscriptions);
        let state = &mut *self.shared.lock();
        state.log.add_request();
        let read = |node: &&ParsedReadValueId| match self.tag(&node.node_id, node.attribute_id) {
            Some(tag) => self.read(state, tag),
            None => space.read().read(context, node, max_age, timestamps),
        };
        nodes.iter().map(read).collect()
    }

    async fn create_value_monitored_items(
        &self,
        context: &RequestContext,
        _: &RwLock<AddressSpace>,
        items: &mut [&mut &mut CreateMonitoredItem],
    ) {
        self.catch_up(&context.subscriptions);
        let (clients, state) = (&mut *lock(&self.clients), &mut *self.shared.lock());
        state.log.add_request();
        for item in items {
            let node = item.item_to_monitor();
            let Some(tag) = self.tag(&node.node_id, node.attribute_id) else { continue };
            clients.by_session.entry(context.session_id).or_default().items.insert(item.handle(), tag);
            item.set_initial_value(self.read(state, tag));
            item.set_status(StatusCode::Good);
        }
    }

    async fn delete_monitored_items(&self, context: &RequestContext, items: &[&MonitoredItemRef]) {
        if let Some(subscriber) = lock(&self.clients).by_session.get_mut(&context.session_id) {
            for item in items {
                subscriber.items.remove(&item.handle());
                subscriber.unacknowledged.remove(&item.handle());
            }
        }
    }

    async fn write(
        &self,
        context: &RequestContext,
        _: &RwLock<AddressSpace>,
        writes: &mut [&mut WriteNode],
    ) -> Result<(), StatusCode> {
        self.catch_up(&context.subscriptions);
        let mut values = Vec::new();
        for write in writes {
            let written = self.write_tag(write);
            write.set_status(written.as_ref().err().copied().unwrap_or(StatusCode::Good));
            values.extend(written);
        }
        self.shared.lock().log.add_request();
        self.notify(&context.subscriptions, values);
        Ok(())
    }
}
