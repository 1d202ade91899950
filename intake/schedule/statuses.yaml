# What a status means, when it is exactly one of these. The desk is asked about any other, once.
booked: [booked, scheduled, sch, sched, confirmed, conf, unconfirmed, not confirmed, pending, active, open, filled, new,
         arrived, checked in, check in, in room, roomed, in progress, checked out, check out, completed, complete, seen,
         kept, fulfilled, walk in, not cancelled, not canceled, programada, confirmada, pendiente, agendada, atendida]
cancelled: [cancelled, canceled, cancel, canc, cx, cxl, cxld, cancelled by patient, canceled by patient, patient cancelled,
            patient canceled, cancelled by provider, canceled by provider, late cancel, rescheduled, deleted, void, voided,
            entered in error, no show, noshow, no showed, ns, dna, did not attend, cancelada, cancelado, anulada, anulado,
            reprogramada, no asistio, no se presento]
